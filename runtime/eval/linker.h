// Gives the things that a module names their places in the running program: addresses to globals,
// shapes to layouts and functions, and objects to constants.
#pragma once

#include "runtime/eval/assembler.h"
#include "runtime/eval/linked_shapes.h"
#include "runtime/eval/loader.h"

#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

namespace ingot::eval {

class Linker {
public:
  Linker(ir::Module& module, const LoadOptions& options, Assembler& code);

  Value* addressOf(ir::GlobalId global) const { return globals_[global.index]; }
  /// From the tagged pointer to an object.
  int32_t offsetOf(ir::FieldId field) const;
  /// Of any layout but that of pairs.
  abi::Header headerOf(ir::LayoutId layout);
  abi::Header headerOf(ir::FunctionId function, size_t captureCount);

  /// The value, if it is a constant that never moves.
  std::optional<Value> asImmediate(ir::ValueId value);
  /// The symbol of a member access. It lives for good, as the shapes that name it do.
  Value memberNamedBy(const ir::Instruction& access);
  /// Where any other constant is in the module's tuple.
  Word indexOf(ir::ValueId constant);
  /// Where the tuple has a closure of a function that captures nothing, and so cannot be called.
  Word indexOfStandIn(ir::FunctionId function) { return indexOf(module_.staticClosure(function)); }

  /// Asking for a function's label makes it due for translation.
  Label labelOf(ir::FunctionId function);
  /// A function that is due, or none. Each comes once.
  ir::FunctionId takeFunction();

  /// An abi::SourceFrame that it appends to the code, or no label if a backtrace leaves it out.
  Label frameOf(ir::SiteId site);

  /// Makes the code and the constants, and gives the one at this index.
  Value finish(Word index);

private:
  abi::ShapeId shapeFor(std::string key, std::string_view printedForm, uint32_t arity = 0);
  Label textOf(const std::string& text);
  Value allocate(const ir::Constant& constant, const Word* code, Value tuple);
  void fill(Value object, const ir::Constant& constant, const Value* objects);

  ir::Module& module_;
  const LoadOptions& options_;
  Assembler& code_;
  std::vector<Value*> globals_;
  std::unordered_map<ir::ValueId, Value> symbols_;
  /// A list of those symbols and of the globals, whose addresses are in the code.
  Value fixedObjects_ = abi::kEmptyList;
  std::vector<ir::ValueId> constants_;
  std::unordered_map<ir::ValueId, Word> indices_;
  SideTable<ir::FunctionId, Label> labels_;
  std::vector<ir::FunctionId> dueFunctions_;
  SideTable<ir::FunctionId, abi::ShapeId> functionShapes_;
  SideTable<ir::LayoutId, abi::ShapeId> layoutShapes_;
  std::unique_ptr<LinkedShapes> shapes_ = std::make_unique<LinkedShapes>();
  /// How many shapes of each key the module has taken.
  std::unordered_map<std::string, size_t> shapeCounts_;
  SideTable<ir::SiteId, Label> frames_;
  std::unordered_map<std::string_view, Label> texts_;
};

} // namespace ingot::eval

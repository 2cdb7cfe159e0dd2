// Constants and globals, each emitted on first use.
//
// Pairs and vectors can be written to and then point into the heap, so they share one block that
// the collector scans. Each gets its place there at once and its contents later, which is how
// cyclic and very deep constants are laid out without recursion.
#pragma once

#include "codegen/llvm/emit/layouts.h"
#include "codegen/llvm/emit/prototypes.h"
#include "codegen/llvm/emit/runtime.h"
#include "codegen/llvm/emit/symbol_keys.h"

#include <llvm/IR/Constants.h>

namespace ingot::backend {

/// Adds a private, read-only variable, aligned to a word.
llvm::GlobalVariable* addData(llvm::Module& output, llvm::Constant* contents,
                              const std::string& name);

class StaticData {
public:
  StaticData(const ir::Module& module, llvm::Module& output, Runtime& runtime,
             Prototypes& prototypes, Layouts& layouts);

  /// A constant, in its own representation.
  llvm::Constant* constant(ir::ValueId value);
  llvm::Constant* klass(ir::ClassId id);
  llvm::GlobalVariable* global(ir::GlobalId id);
  const SymbolKeys& keys() const { return keys_; }
  /// The variables that hold many objects each. One may be null.
  std::array<llvm::GlobalVariable*, 2> pools() const { return {block_, keys_.table()}; }

  /// What the runtime needs to know of the data.
  struct Summary {
    llvm::Constant* block;
    size_t blockWords;
    /// The addresses of the globals that can point into the heap.
    std::vector<llvm::Constant*> roots;
    std::vector<llvm::Constant*> symbols;
  };
  /// Fills in the block. No constant may be asked for afterwards.
  Summary finish();

private:
  llvm::Constant* word(uint64_t bits) const;
  llvm::Constant* pointer(llvm::GlobalVariable* base, Kind kind, size_t wordOffset = 0) const;
  llvm::GlobalVariable* addObject(abi::Header header, llvm::ArrayRef<llvm::Constant*> payload,
                                  const std::string& name);

  llvm::Constant* tagged(ir::ValueId value);
  llvm::Constant* emit(const ir::Constant& constant);
  llvm::Constant* emitBignum(Int128 number);
  llvm::Constant* emitFloat(double number);
  llvm::Constant* emitBytes(const ir::Constant& constant);
  llvm::Constant* emitText(const ir::Constant& constant);
  llvm::Constant* reserveInBlock(const ir::Constant& constant);
  llvm::Constant* closure(ir::FunctionId id);
  llvm::Constant* methodTable(const ir::Class& klass, const std::string& name);

  const ir::Module& module_;
  llvm::Module& output_;
  Runtime& runtime_;
  Prototypes& prototypes_;
  Layouts& layouts_;
  SymbolKeys keys_;

  SideTable<ir::ConstantId, llvm::Constant*> constants_;
  SideTable<ir::FunctionId, llvm::Constant*> closures_;
  SideTable<ir::ClassId, llvm::Constant*> classes_;
  SideTable<ir::GlobalId, llvm::GlobalVariable*> globals_;
  std::vector<llvm::Constant*> roots_;
  std::vector<llvm::Constant*> symbols_;

  llvm::GlobalVariable* block_;
  /// The pairs and vectors, in the order of their places in the block.
  std::vector<const ir::Constant*> blockObjects_;
  size_t blockWords_ = 0;
};

} // namespace ingot::backend

// The functions and globals of one module, made as the code that is being lowered asks for them.
#pragma once

#include "frontend/yon/inference.h"
#include "frontend/yon/operations.h"
#include "frontend/yon/vocabulary.h"

namespace ingot::yon {

class Unit : public Library {
public:
  Unit(const Program& program, const Vocabulary& vocabulary, Inference& inference,
       ir::Module& module);

  struct Function {
    const Body* body;
    ir::FunctionId id;
    /// Null for a func.
    const Routine* routine = nullptr;
    /// Of a routine with several outputs.
    ir::LayoutId results;
  };

  const Vocabulary& vocabulary() const { return vocabulary_; }

  const Function& routineOf(const Body& body);
  /// The value of a func, of which nothing is made unless some instruction uses it.
  ValueId funcOf(const Body& body, Operations& code);
  ir::GlobalId globalOf(const Word& word);
  /// A function without code, which names the frames of inlined code in a backtrace.
  ir::FunctionId frameNamed(const std::string& name);

  /// The next function that has been asked for and has no code yet, or null.
  const Function* takeUnfinished();
  /// Adds the code that must run before all the rest.
  void finish(Operations& setup);

private:
  ir::GlobalId globalOf(const Body& func);
  void findUsedFuncs();

  const Vocabulary& vocabulary_;
  Inference& inference_;
  /// Whether it comes from a prompt. A func must then be the same object in the modules of other
  /// inputs, and so is kept in a global.
  bool isTyped_;

  std::map<const Body*, Function> routines_;
  /// By the number of the body.
  std::map<uint32_t, Function> funcs_;
  std::map<std::string, ir::FunctionId> frames_;
  std::vector<const Function*> unfinished_;

  SideTable<ValueId, const Function*> funcValues_;
  SideTable<ir::FunctionId, bool> isUsed_;
  /// How many of the module's values have been searched for uses of funcs.
  uint32_t searched_ = 0;
};

} // namespace ingot::yon

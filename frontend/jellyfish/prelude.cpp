#include "frontend/jellyfish/prelude.h"

#include "frontend/jellyfish/evaluation.h"
#include "frontend/jellyfish/library.h"
#include "frontend/jellyfish/variables.h"

namespace ingot::jellyfish {
namespace {

void defineBuiltins(Code& code) {
  const Facts& facts = code.unit.facts;
  for (const Builtin builtin : kAllBuiltins) {
    if (facts[builtin].isValue || facts[builtin].isBound || facts.listsBindings())
      defineOriginalValue(code, builtin);
  }
}

/// A piece learns the facts from which globals there are: see `assumeFor` in session.cpp.
void shareWithPieces(Code& code) {
  Unit& unit = code.unit;
  exportRoutines(code);
  shareFrames(unit);
  for (const auto& [name, known] : unit.facts.names()) {
    if (known.isQuoted && known.isBound)
      shareVariable(unit, name);
    if (const std::optional<Builtin> builtin = findBuiltin(name); builtin && known.isValue)
      unit.module[unit.global(globalNameOf(*builtin))].sharing = ir::Sharing::Read;
  }
}

} // namespace

void addPrelude(Translation& translation, std::span<const std::string_view> newVariables) {
  Unit& unit = translation.unit;
  ir::Module& module = unit.module;
  module.messages = {.stackOverflow = "stack overflow", .outOfMemory = "out of memory"};
  Code code(unit, module.addFunction({.name = "<prelude>", .isLibrary = true}));
  module.initializers.insert(module.initializers.begin(), code.function());

  if (unit.ownsLibrary) {
    initializeFrames(code);
    defineBuiltins(code);
  } else {
    closeAllFrames(code);
  }
  for (const std::string_view name : newVariables)
    initializeVariable(code, name);
  if (unit.ownsLibrary && unit.facts.evaluates()) {
    initializeEvaluation(code);
    translation.registerCompiledForms(code);
    shareWithPieces(code);
  }
  code.ret(code.undef());
}

} // namespace ingot::jellyfish

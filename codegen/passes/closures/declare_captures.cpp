#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"

#include <algorithm>
#include <unordered_set>

namespace ingot::passes {
namespace {

using namespace ir;

class Declarer {
public:
  explicit Declarer(Module& module) : module_(module), free_(analysis::findFreeValues(module)) {
    analysis::forEachInstruction(module, [&](ValueId, const Instruction& instruction) {
      if (instruction.op == Op::Declare)
        values_[instruction.local()] = instruction.operands[0];
      else if (instruction.op == Op::Closure && !module[instruction.function()].isLibrary)
        closures_.push_back(&instruction);
    });
  }

  // A function comes after the one around it, whose captures it may capture in turn.
  void run() {
    for (const Instruction* closure : closures_)
      declareIn(closure->function(), visibleAt(*closure));
  }

private:
  /// From the innermost outwards.
  std::vector<LocalId> visibleAt(const Instruction& closure) {
    std::vector<LocalId> locals;
    LocalId local = closure.site ? module_.sites[closure.site].scope : LocalId();
    for (; local; local = module_.locals[local].outer)
      locals.push_back(local);
    const std::vector<LocalId>& captured = captured_[module_[closure.block].function];
    locals.insert(locals.end(), captured.begin(), captured.end());
    return locals;
  }

  void declareIn(FunctionId function, const std::vector<LocalId>& visible) {
    BlockId entry = module_[function].entry();
    std::unordered_set<std::string_view> names;
    std::vector<ValueId> declarations;
    for (LocalId outer : visible) {
      const std::string& name = module_.locals[outer].name;
      ValueId value = values_[outer];
      if (!value || !names.insert(name).second ||
          !(module_.asConstant(value) || std::ranges::binary_search(free_[function], value)))
        continue;
      captured_[function].push_back(outer);
      declarations.push_back(createIn(module_, entry,
                                      {.op = Op::Declare,
                                       .immediate = module_.locals.add({.name = name}).index,
                                       .operands = {value},
                                       .type = Kind::Unspecified}));
    }
    ValueList& instructions = module_[entry].instructions;
    instructions.insert(instructions.begin(), declarations.begin(), declarations.end());
  }

  Module& module_;
  const analysis::FreeValues free_;
  SideTable<LocalId, ValueId> values_;
  std::vector<const Instruction*> closures_;
  SideTable<FunctionId, std::vector<LocalId>> captured_;
};

} // namespace

void declareCaptures(Module& module) {
  if (module.isForDebugger)
    Declarer(module).run();
}

} // namespace ingot::passes

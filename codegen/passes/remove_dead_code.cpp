// Mark and sweep over the whole module, from the initializers.
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/rewriting.h"

#include <algorithm>
#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

/// What a jump passes to a block parameter. Those of one parameter form a list.
struct Argument {
  ValueId value;
  Id<Argument> previous;
};

class Liveness {
public:
  explicit Liveness(Module& module) : module_(module) {
    for (FunctionId initializer : module.initializers)
      markFunction(initializer);
    while (!pending_.empty()) {
      ValueId value = pending_.back();
      pending_.pop_back();
      follow(value);
    }
  }

  bool isLive(ValueId value) const { return values_[value]; }
  bool isLive(FunctionId function) const { return functions_[function]; }

private:
  void mark(ValueId value) {
    if (!std::exchange(values_[value], true))
      pending_.push_back(value);
  }

  void markFunction(FunctionId function) {
    if (std::exchange(functions_[function], true))
      return;
    for (ValueId parameter : module_.parametersOf(function))
      mark(parameter);
    analysis::forEachInstruction(
        module_, function, [&](ValueId value, const Instruction& instruction) {
          if (instruction.op == Op::SetGlobal && !isRead_[instruction.global()] &&
              !analysis::isForDebugger(module_, instruction)) {
            waitingWrites_[instruction.global()].push_back(value);
          } else if (instruction.op == Op::Jump) {
            values_[value] = true;
            for (size_t i = 0; i < instruction.operands.size(); ++i)
              addArgument(module_[instruction.targets[0]].parameters[i], instruction.operands[i]);
          } else if (instruction.acts()) {
            mark(value);
          }
        });
  }

  void addArgument(ValueId parameter, ValueId value) {
    lastArgument_[parameter] = arguments_.add({value, lastArgument_[parameter]});
  }

  void follow(ValueId value) {
    const Instruction& instruction = module_[value];
    for (ValueId operand : instruction.operands)
      mark(operand);
    if (FunctionId function = analysis::functionNamedBy(module_, value))
      markFunction(function);

    if (instruction.op == Op::Parameter) {
      for (Id<Argument> id = lastArgument_[value]; id; id = arguments_[id].previous)
        mark(arguments_[id].value);
    } else if (instruction.op == Op::GetGlobal) {
      isRead_[instruction.global()] = true;
      for (ValueId write : std::exchange(waitingWrites_[instruction.global()], {}))
        mark(write);
    } else if (instruction.op == Op::CallDirect) {
      markFunction(instruction.function());
    } else if (instruction.op == Op::Make && module_[instruction.layout()].function) {
      markFunction(module_[instruction.layout()].function);
    } else if (const Constant* constant = module_.asConstant(value);
               constant && constant->kind == Kind::Class) {
      for (FunctionId function : analysis::functionsOf(module_[constant->klass()]))
        markFunction(function);
    }
  }

  Module& module_;
  SideTable<ValueId, bool> values_;
  SideTable<FunctionId, bool> functions_;
  std::vector<ValueId> pending_;
  SideTable<GlobalId, bool> isRead_;
  SideTable<GlobalId, std::vector<ValueId>> waitingWrites_;
  Table<Argument> arguments_;
  SideTable<ValueId, Id<Argument>> lastArgument_;
};

/// Returns whether it cut a call of a function that is never created, which no run can get to.
bool sweep(Module& module, FunctionId function, const Liveness& liveness) {
  auto isDead = [&](ValueId value) { return !liveness.isLive(value); };
  auto callsNothing = [&](ValueId value) {
    return module[value].op == Op::CallKnown && !liveness.isLive(module[value].function());
  };

  bool hasCut = false;
  for (BlockId block : module[function].blocks) {
    std::vector<ValueId>& instructions = module[block].instructions;
    std::erase_if(instructions, isDead);
    if (auto call = std::ranges::find_if(instructions, callsNothing); call != instructions.end()) {
      cutBlock(module, block, call - instructions.begin());
      hasCut = true;
    }
    Instruction& jump = module[instructions.back()];
    if (jump.op != Op::Jump)
      continue;
    size_t kept = 0;
    for (size_t i = 0; i < jump.operands.size(); ++i)
      if (liveness.isLive(module[jump.targets[0]].parameters[i]))
        jump.operands[kept++] = jump.operands[i];
    jump.operands.resize(kept);
  }
  for (BlockId block : module[function].blocks)
    std::erase_if(module[block].parameters, isDead);
  return hasCut;
}

} // namespace

void removeDeadCode(Module& module) {
  for (FunctionId function : module.liveFunctions())
    orderBlocks(module, function);
  removeUnusedCode(module);
}

void removeUnusedCode(Module& module) {
  Liveness liveness(module);
  bool hasCut = false;
  for (FunctionId function : module.liveFunctions()) {
    if (liveness.isLive(function))
      hasCut |= sweep(module, function, liveness);
    else
      module[function].blocks.clear();
  }

  std::erase_if(module.initializers, [&](FunctionId initializer) {
    ValueId first = module[module[initializer].entry()].instructions.front();
    if (module[first].op == Op::Return)
      module[initializer].blocks.clear();
    return module[initializer].isRemoved();
  });
  if (hasCut)
    removeDeadCode(module);
}

} // namespace ingot::passes

// Mark and sweep over the whole module, from the initializers.
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"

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

template <typename T>
T takeLast(std::vector<T>& items) {
  T last = items.back();
  items.pop_back();
  return last;
}

class Liveness {
public:
  explicit Liveness(const Module& module) : module_(module) {
    for (FunctionId initializer : module.initializers)
      mark(initializer);
    while (!pendingFunctions_.empty())
      scan(takeLast(pendingFunctions_));
  }

  bool isLive(ValueId value) const { return values_[value]; }
  bool isLive(FunctionId function) const { return functions_[function]; }
  /// Whether live code calls a function that is never created.
  bool callsDeadFunction() const {
    return std::ranges::any_of(callees_, [&](FunctionId callee) { return !isLive(callee); });
  }

private:
  void mark(ValueId value) {
    if (!std::exchange(values_[value], true))
      pending_.push_back(value);
  }

  void mark(FunctionId function) {
    if (!std::exchange(functions_[function], true))
      pendingFunctions_.push_back(function);
  }

  void scan(FunctionId function) {
    for (ValueId parameter : module_.parametersOf(function))
      mark(parameter);
    analysis::forEachInstruction(module_, function,
                                 [&](ValueId value, const Instruction& instruction) {
                                   markIfNeeded(value, instruction);
                                   // At once, while what it uses is still in the cache.
                                   while (!pending_.empty())
                                     follow(takeLast(pending_));
                                 });
  }

  void markIfNeeded(ValueId value, const Instruction& instruction) {
    if (instruction.op == Op::SetGlobal && !isRead_[instruction.global()] &&
        !analysis::isForDebugger(module_, instruction)) {
      waitingWrites_[instruction.global()].push_back(value);
    } else if (instruction.is(Primitive::ShowFields) && !makesRecords_) {
      waitingForRecords_.push_back(value);
    } else if (instruction.op == Op::Jump) {
      values_[value] = true;
      for (size_t i = 0; i < instruction.operands.size(); ++i)
        addArgument(module_[instruction.targets[0]].parameters[i], instruction.operands[i]);
    } else if (instruction.acts()) {
      mark(value);
    }
  }

  void addArgument(ValueId parameter, ValueId value) {
    if (isLive(parameter))
      mark(value);
    else
      lastArgument_[parameter] = arguments_.add({value, lastArgument_[parameter]});
  }

  void follow(ValueId value) {
    const Instruction& instruction = module_[value];
    for (ValueId operand : instruction.operands)
      mark(operand);

    switch (instruction.op) {
    case Op::Parameter:
      for (Id<Argument> id = std::as_const(lastArgument_)[value]; id; id = arguments_[id].previous)
        mark(arguments_[id].value);
      return;
    case Op::GetGlobal:
      if (!std::exchange(isRead_[instruction.global()], true))
        for (ValueId write : std::exchange(waitingWrites_[instruction.global()], {}))
          mark(write);
      return;
    case Op::CallKnown:
      return callees_.push_back(instruction.function());
    case Op::Closure:
    case Op::CallDirect:
      return mark(instruction.function());
    case Op::Make:
      return follow(module_[instruction.layout()]);
    case Op::Constant:
      return follow(*module_.asConstant(value));
    default:
      return;
    }
  }

  void follow(const Layout& made) {
    if (made.function)
      mark(made.function);
    if (made.kind == Kind::Record && !std::exchange(makesRecords_, true))
      for (ValueId waiting : waitingForRecords_)
        mark(waiting);
  }

  void follow(const Constant& constant) {
    if (constant.kind == Kind::Function || constant.kind == Kind::Method)
      mark(constant.function());
    else if (constant.kind == Kind::Class)
      for (FunctionId function : analysis::functionsOf(module_[constant.klass()]))
        mark(function);
  }

  const Module& module_;
  SideTable<ValueId, bool> values_;
  SideTable<FunctionId, bool> functions_;
  std::vector<ValueId> pending_;
  std::vector<FunctionId> pendingFunctions_;
  std::vector<FunctionId> callees_;
  SideTable<GlobalId, bool> isRead_;
  SideTable<GlobalId, ValueList> waitingWrites_;
  bool makesRecords_ = false;
  std::vector<ValueId> waitingForRecords_;
  Table<Argument> arguments_;
  SideTable<ValueId, Id<Argument>> lastArgument_;
};

void sweep(Module& module, FunctionId function, const Liveness& liveness) {
  auto isDead = [&](ValueId value) { return !liveness.isLive(value); };
  bool hasDeadParameter = false;
  for (BlockId block : module[function].blocks) {
    if (module[block].instructions.eraseIf(isDead) > 0)
      noteChange(module, function);
    hasDeadParameter |= std::ranges::any_of(module[block].parameters, isDead);
  }
  if (!hasDeadParameter)
    return;

  noteChange(module, function);
  for (BlockId block : module[function].blocks) {
    Instruction& jump = module[module.terminatorOf(block)];
    if (jump.op != Op::Jump)
      continue;
    size_t kept = 0;
    for (size_t i = 0; i < jump.operands.size(); ++i)
      if (liveness.isLive(module[jump.targets[0]].parameters[i]))
        jump.operands[kept++] = jump.operands[i];
    jump.operands.resize(kept);
  }
  for (BlockId block : module[function].blocks)
    module[block].parameters.eraseIf(isDead);
}

/// No run can get to a call of a function that is never created.
void cutCallsOfRemovedFunctions(Module& module) {
  auto callsNothing = [&](ValueId value) {
    return module[value].op == Op::CallKnown && module[module[value].function()].isRemoved();
  };
  for (FunctionId function : module.liveFunctions()) {
    for (BlockId block : module[function].blocks) {
      const ValueList& instructions = module[block].instructions;
      if (auto call = std::ranges::find_if(instructions, callsNothing); call != instructions.end())
        cutBlock(module, block, call - instructions.begin());
    }
  }
}

} // namespace

void removeDeadCode(Module& module) {
  for (FunctionId function : module.liveFunctions())
    if (!module[function].isSimplified)
      orderBlocks(module, function);
  removeUnusedCode(module);
}

void removeUnusedCode(Module& module) {
  const Liveness liveness(module);
  for (FunctionId function : module.liveFunctions()) {
    if (liveness.isLive(function))
      sweep(module, function, liveness);
    else
      module[function].blocks.clear();
  }

  const bool mustCut = liveness.callsDeadFunction();
  if (mustCut)
    cutCallsOfRemovedFunctions(module);

  std::erase_if(module.initializers, [&](FunctionId initializer) {
    ValueId first = module[module[initializer].entry()].instructions.front();
    if (module[first].op == Op::Return)
      module[initializer].blocks.clear();
    return module[initializer].isRemoved();
  });
  if (mustCut)
    removeDeadCode(module);
}

} // namespace ingot::passes

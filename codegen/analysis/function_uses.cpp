#include "codegen/analysis/function_uses.h"

#include "codegen/analysis/queries.h"

#include <algorithm>
#include <set>
#include <utility>

namespace ingot::analysis {

using namespace ir;

FunctionUses findFunctionUses(const Module& module) {
  FunctionUses uses;
  SideTable<ClassId, bool> isSeen;
  auto useAsValue = [&](ValueId value) {
    if (module[value].op == Op::Constant && !module[value].type.kinds().intersects(kCallables))
      return;
    if (FunctionId function = functionNamedBy(module, value))
      uses[function].isValue = true;
    const Constant* constant = module.asConstant(value);
    if (constant && constant->kind == Kind::Class &&
        !std::exchange(isSeen[constant->klass()], true))
      for (FunctionId function : functionsOf(module[constant->klass()]))
        uses[function].isValue = true;
  };

  forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
    std::span<const ValueId> operands = instruction.operands;
    if (instruction.op == Op::Closure) {
      uses[instruction.function()].closure = value;
    } else if (instruction.op == Op::CallDirect) {
      uses[instruction.function()].calls.push_back(value);
    } else if (namesItsCallee(module, instruction)) {
      uses[instruction.function()].calls.push_back(value);
      operands = operands.subspan(1);
    } else if (instruction.op == Op::CallKnown) {
      uses[instruction.function()].isValue = true;
    } else if (instruction.op == Op::Make && module[instruction.layout()].function) {
      uses[module[instruction.layout()].function].isValue = true;
    }
    for (ValueId operand : operands)
      useAsValue(operand);
  });
  return uses;
}

FreeValues findFreeValues(const Module& module, const SideTable<FunctionId, bool>& lifted) {
  // A function's suppliers hand it its free values: its creator, or its callers if it is lifted.
  SideTable<FunctionId, std::set<FunctionId>> suppliers;
  std::vector<std::pair<ValueId, FunctionId>> needs;
  forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
    FunctionId user = module.ownerOf(value);
    std::span<const ValueId> operands = instruction.operands;
    if (instruction.op == Op::Closure && !lifted[instruction.function()])
      suppliers[instruction.function()].insert(user);
    if (instruction.op == Op::CallKnown && lifted[instruction.function()]) {
      suppliers[instruction.function()].insert(user);
      operands = operands.subspan(1);
    }
    for (ValueId operand : operands)
      if (FunctionId owner = module.ownerOf(operand); owner && owner != user)
        needs.emplace_back(operand, user);
  });

  // One value is done at a time, so a function that has it already has it last.
  std::ranges::sort(needs);
  FreeValues free;
  std::vector<FunctionId> pending;
  for (const auto [value, user] : needs) {
    for (pending = {user}; !pending.empty();) {
      const FunctionId function = pending.back();
      pending.pop_back();
      std::vector<ValueId>& values = free[function];
      if (module.ownerOf(value) == function || (!values.empty() && values.back() == value))
        continue;
      values.push_back(value);
      pending.insert(pending.end(), suppliers[function].begin(), suppliers[function].end());
    }
  }
  return free;
}

} // namespace ingot::analysis

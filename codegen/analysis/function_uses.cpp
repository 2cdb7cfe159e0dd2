#include "codegen/analysis/function_uses.h"

#include "codegen/analysis/queries.h"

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
  std::vector<std::pair<FunctionId, ValueId>> needs;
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
        needs.emplace_back(user, operand);
  });

  FreeValues free;
  while (!needs.empty()) {
    auto [function, value] = needs.back();
    needs.pop_back();
    if (module.ownerOf(value) == function || !free[function].insert(value).second)
      continue;
    for (FunctionId supplier : suppliers[function])
      needs.emplace_back(supplier, value);
  }
  return free;
}

} // namespace ingot::analysis

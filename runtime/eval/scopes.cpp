#include "runtime/eval/scopes.h"

#include "frontend/ir/flow_graph.h"
#include "frontend/ir/primitive.h"

namespace ingot::eval {

using ir::Op;
using ir::ValueId;

Scopes::Scopes(ir::Module& module, bool hasContinuations)
    : module_(module), hasContinuations_(hasContinuations),
      unspecified_(module.singleton(Kind::Unspecified)) {}

const Scopes::Scope& Scopes::of(ir::FunctionId function) {
  Scope& scope = scopes_[function];
  if (!scope.blocks.empty())
    return scope;

  scope.blocks = ir::reversePostorder(module_, function);
  for (const ir::BlockId block : scope.blocks) {
    for (const ValueId value : module_[block].instructions) {
      const ir::Instruction& instruction = module_[value];
      if (instruction.op == Op::Closure)
        scopes_[instruction.function()].self = value;
      if (!isOnlyAlias(instruction))
        noteUses(instruction, function, scope);
    }
  }
  return scope;
}

void Scopes::noteUses(const ir::Instruction& instruction, ir::FunctionId function, Scope& scope) {
  forEachUse(instruction, [&](ValueId root) {
    ++facts_[root].useCount;
    const ir::FunctionId owner = module_.ownerOf(root);
    if (owner && owner != function && root != scope.self &&
        scope.captureIndices.try_emplace(root, scope.captures.size()).second)
      scope.captures.push_back(root);
  });
  if (instruction.op == Op::Load || instruction.op == Op::Store) {
    if (const ValueId object = rootOf(instruction.operands[0]); module_.ownerOf(object) == function)
      ++facts_[object].accessCount;
  }
}

ValueId Scopes::rootOf(ValueId value) const {
  while (module_[value].isAlias())
    value = module_[value].operands[0];
  const ir::Instruction& root = module_[value];
  const bool hasNoResult = root.op == Op::Store || root.op == Op::SetGlobal ||
                           root.op == Op::SetMember ||
                           (root.op == Op::Primitive && ir::infoOf(root.primitive()).isVoid);
  return hasNoResult ? unspecified_ : value;
}

bool Scopes::isVariable(ValueId root) const {
  // A continuation would bring back an old value of a register.
  const ir::Instruction& instruction = module_[root];
  return !hasContinuations_ && instruction.op == Op::Make &&
         module_[instruction.layout()].kind == Kind::Cell &&
         facts_[root].accessCount == facts_[root].useCount;
}

bool Scopes::isOnlyAlias(const ir::Instruction& instruction) const {
  if (instruction.op == Op::Check)
    return module_[instruction.test()].contains(module_[instruction.operands[0]].type);
  return instruction.isAlias();
}

bool Scopes::isNeeded(ValueId instruction) const {
  return !isOnlyAlias(module_[instruction]) &&
         (module_[instruction].acts() || useCount(instruction) != 0);
}

} // namespace ingot::eval

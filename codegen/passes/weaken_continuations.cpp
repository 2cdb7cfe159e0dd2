// A continuation that cannot outlive the function that receives it is only ever used to escape, so
// the stack need not be copied. If that function is also the only one to call it, then to call it
// is to return, and the function can be called like any other.
#include "codegen/analysis/confinement.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/rewriting.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

/// The instructions that use each value, under any of its names.
using Users = SideTable<ValueId, std::vector<ValueId>>;

Users findUsers(const Module& module) {
  Users users;
  analysis::forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
    if (!instruction.isAlias())
      for (ValueId operand : instruction.operands)
        users[analysis::withoutAliases(module, operand)].push_back(value);
  });
  return users;
}

/// The function that an instruction passes a continuation to, if it is known.
FunctionId receiverOf(const Module& module, const Instruction& instruction) {
  if (!analysis::passesContinuation(module, instruction))
    return {};
  FunctionId receiver = analysis::functionNamedBy(module, instruction.operands[1]);
  bool takesOne = receiver && module[receiver].arity.required == 1 &&
                  module[receiver].arity.parameterCount() == 1;
  return takesOne ? receiver : FunctionId();
}

/// The continuation must not leak, so it is not the argument of any of its calls.
bool onlyReturns(const Module& module, FunctionId receiver, const Users& users) {
  ValueId continuation = module.parametersOf(receiver).front();
  return std::ranges::all_of(users[continuation], [&](ValueId user) {
    const Instruction& call = module[user];
    return call.op == Op::Call && call.operands.size() == 2 && module.ownerOf(user) == receiver &&
           analysis::withoutAliases(module, call.operands[0]) == continuation;
  });
}

void returnInstead(Module& module, ValueId value) {
  const Instruction& call = module[value];
  std::vector<ValueId>& instructions = module[call.block].instructions;
  auto position = std::ranges::find(instructions, value);
  if (position == instructions.end()) // An earlier call in the block already returns.
    return;
  instructions.erase(position, instructions.end());
  Builder(module, call.block, call.site).ret(call.operands[1]);
}

} // namespace

void weakenContinuations(Module& module) {
  std::vector<ValueId> captures;
  analysis::forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
    if (receiverOf(module, instruction))
      captures.push_back(value);
  });
  if (captures.empty())
    return;

  const SideTable<ValueId, bool> leaks = analysis::findLeaks(module);
  const Users users = findUsers(module);
  std::vector<ValueId> exits;
  for (ValueId value : captures) {
    Instruction& call = module[value];
    FunctionId receiver = receiverOf(module, call);
    ValueId continuation = module.parametersOf(receiver).front();
    if (leaks[continuation])
      continue;
    call.operands[0] = insertBefore(module, value,
                                    {.op = Op::Primitive,
                                     .immediate = static_cast<uint32_t>(Primitive::Escaper),
                                     .type = Kind::Function});
    if (users[call.operands[1]].size() > 1 || !onlyReturns(module, receiver, users))
      continue;
    // Any function can stand for the continuation, since nothing will call it.
    std::swap(call.operands[0], call.operands[1]);
    call.op = Op::CallKnown;
    call.immediate = receiver.index;
    module[receiver].resultType = Type::any();
    exits.insert(exits.end(), users[continuation].begin(), users[continuation].end());
  }
  for (ValueId exit : exits)
    returnInstead(module, exit);
  removeDeadCode(module);
}

} // namespace ingot::passes

// A library may check a whole list in one walk, and trust it in a second. Inference has followed
// every test, so an operand that it cannot prove is one that has been read again.
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"

namespace ingot::passes {
namespace {

using namespace ir;

/// Taking any other value for one of these would read or write a wild address.
constexpr KindSet kDereferenced = {Kind::Pair, Kind::Vector, Kind::Text, Kind::Bytevector};

struct Trust {
  ValueId operand;
  KindSet kinds;
};

std::vector<Trust> unprovenAssumptions(const Module& module, const Instruction& instruction) {
  std::vector<Trust> assumptions;
  const auto assume = [&](ValueId operand, KindSet kinds) {
    if (Type(kinds).is(kDereferenced) && !module[operand].type.is(kinds))
      assumptions.push_back({operand, kinds});
  };
  if (instruction.op == Op::Primitive) {
    size_t index = 0;
    for (const OperandType& parameter : infoOf(instruction.primitive()).parameters)
      assume(instruction.operands[index++], parameter.type.kinds());
  } else if ((instruction.op == Op::Load || instruction.op == Op::Store) &&
             (instruction.field() == module.carField() ||
              instruction.field() == module.cdrField())) {
    assume(instruction.operands[0], Kind::Pair);
  }
  return assumptions;
}

// The failure has no irritant, since inference has not seen it escape.
void recheck(Module& module, ValueId value) {
  Expansion expansion(module, value);
  Builder& builder = expansion.builder();
  for (const auto [operand, kinds] : unprovenAssumptions(module, expansion.original())) {
    const Builder::Arms arms = builder.branch(builder.is(operand, kinds));
    builder.moveTo(arms.whenFalse);
    builder.primitive(Primitive::FailAfterRace, {});
    if (!builder.isTerminated())
      builder.unreachable();
    builder.moveTo(arms.whenTrue);
  }
  expansion.yield(builder.append(expansion.original()));
}

} // namespace

void recheckKinds(Module& module) {
  if (!analysis::mayStartThreads(module))
    return;
  const auto isUnproven = [&](const Instruction& instruction) {
    // One that does not return ends its block.
    const bool fails =
        instruction.op == Op::Primitive && infoOf(instruction.primitive()).result.type.isNone();
    return !fails && !unprovenAssumptions(module, instruction).empty();
  };
  for (const FunctionId function : module.liveFunctions()) {
    for (const ValueId value : analysis::selectBackwards(module, function, isUnproven))
      recheck(module, value);
    orderBlocks(module, function);
  }
}

} // namespace ingot::passes

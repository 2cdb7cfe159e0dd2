#include "codegen/analysis/reentry.h"

#include "codegen/analysis/queries.h"
#include "frontend/ir/primitive.h"

#include <utility>

namespace ingot::analysis {

using namespace ir;

Reentry::Reentry(const Module& module) {
  SideTable<FunctionId, std::vector<FunctionId>> callers;
  std::vector<FunctionId> pending;
  forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
    if (instruction.op == Op::Primitive)
      isPossible_ |= infoOf(instruction.primitive()).effect == Effect::Reenters;
    else if (instruction.op == Op::Call)
      pending.push_back(module.ownerOf(value));
    else if (instruction.isCall())
      callers[instruction.function()].push_back(module.ownerOf(value));
  });
  while (isPossible_ && !pending.empty()) {
    FunctionId function = pending.back();
    pending.pop_back();
    if (!std::exchange(mayCapture_[function], true))
      pending.insert(pending.end(), callers[function].begin(), callers[function].end());
  }
}

bool Reentry::mayReturnTwice(const Instruction& instruction) const {
  return isPossible_ && instruction.isCall() &&
         (instruction.op == Op::Call || mayCapture_[instruction.function()]);
}

} // namespace ingot::analysis

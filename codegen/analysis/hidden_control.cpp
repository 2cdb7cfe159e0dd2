#include "codegen/analysis/hidden_control.h"

#include "codegen/analysis/components.h"
#include "codegen/analysis/elements.h"
#include "codegen/analysis/queries.h"
#include "frontend/ir/foreign.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::analysis {
namespace {

using namespace ir;

/// Running out of stack or heap does not count. The table does not tell the primitives that can
/// fail from the others that act.
bool mayFail(const Instruction& instruction) {
  if (instruction.op == Op::Primitive)
    return infoOf(instruction.primitive()).effect == Effect::Acts;
  return instruction.op == Op::Check || instruction.isCall();
}

/// Code that is evaluated can make entry points too.
bool mayMakeEntryPoint(const Instruction& instruction) {
  return instruction.is(Primitive::NewEntryPoint) || instruction.is(Primitive::OwnEntryPoint) ||
         instruction.is(Primitive::PrepareDatum) || instruction.is(Primitive::PrepareText);
}

} // namespace

bool mayCollect(const Module& module, const Instruction& instruction) {
  switch (instruction.op) {
  case Op::Load:
  case Op::Store:
  case Op::GetGlobal:
  case Op::SetGlobal:
  case Op::Is:
  case Op::Narrow:
  case Op::Exclude:
  case Op::Unbox:
    return false;
  case Op::Box: {
    const Instruction& raw = module[instruction.operands[0]];
    if (raw.representation == Representation::Either)
      return raw.type.mayBe(Kind::Float);
    return raw.representation == Representation::Float ||
           (raw.representation == Representation::Word && !raw.type.is(Kind::Fixnum));
  }
  case Op::Primitive: {
    Effect effect = infoOf(instruction.primitive()).effect;
    return effect != Effect::Pure && effect != Effect::Reads;
  }
  default:
    return true;
  }
}

bool mayStartThreads(const Module& module) {
  bool isFound = false;
  forEachInstruction(module, [&](ValueId, const Instruction& instruction) {
    isFound |= instruction.is(Primitive::StartThread);
  });
  return isFound;
}

HiddenControl::HiddenControl(const Module& module) : module_(module) {
  forEachInstruction(module, [&](ValueId, const Instruction& instruction) {
    if (instruction.op != Op::Primitive)
      return;
    catchesErrors_ |=
        instruction.is(Primitive::SetErrorHandler) || instruction.is(Primitive::FailureCause);
    hasThreads_ |= instruction.is(Primitive::StartThread);
    outlivesErrors_ |= instruction.is(Primitive::CallAfterError);
    capturesContinuations_ |= infoOf(instruction.primitive()).effect == Effect::Reenters;
    hasCallbacks_ |= mayMakeEntryPoint(instruction);
  });
  if (capturesContinuations_ || outlivesErrors_)
    followCalls();
}

void HiddenControl::followCalls() {
  Graph callees(module_.functions.size());
  forEachInstruction(module_, [&](ValueId value, const Instruction& instruction) {
    // Only a call of an unknown function can be that of the capturer itself.
    if (instruction.op == Op::Call || mayCallBack(instruction))
      mayCapture_[module_.ownerOf(value)] = true;
    else if (instruction.isCall())
      callees[module_.ownerOf(value).index].push_back(instruction.function().index);
  });

  auto mayCapture = [&](uint32_t function) { return mayCapture_[FunctionId{function}]; };
  auto leadsToCapture = [&](uint32_t function) {
    return mayCapture(function) || std::ranges::any_of(callees[function], mayCapture);
  };
  for (const std::vector<uint32_t>& component : componentsOf(callees)) {
    const bool captures = std::ranges::any_of(component, leadsToCapture);
    const bool recurs =
        component.size() > 1 || std::ranges::count(callees[component[0]], component[0]) > 0;
    for (uint32_t function : component) {
      mayCapture_[FunctionId{function}] = captures;
      mayHandleOverflow_[FunctionId{function}] = recurs && outlivesErrors_;
    }
  }
}

bool HiddenControl::mayCallBack(const Instruction& instruction) const {
  return hasCallbacks_ && (isForeignCall(instruction) || instruction.is(Primitive::CallWithFrame));
}

bool HiddenControl::maySynchronize(const Instruction& instruction) const {
  // A store of an element orders nothing.
  return hasThreads_ && instruction.op == Op::Primitive &&
         infoOf(instruction.primitive()).effect == Effect::Acts && !elementAccessOf(instruction);
}

bool HiddenControl::mayRunHandler(const Instruction& instruction) const {
  if (outlivesErrors_ && !instruction.isTerminator() && mayCollect(module_, instruction))
    return true;
  return ((catchesErrors_ || hasThreads_) && mayFail(instruction)) || mayCallBack(instruction);
}

bool HiddenControl::mayReturnAgain(const Instruction& instruction) const {
  if (!capturesContinuations_)
    return false;
  if (!instruction.isCall())
    return mayCallBack(instruction);
  return instruction.op == Op::Call || mayCapture_[instruction.function()];
}

} // namespace ingot::analysis

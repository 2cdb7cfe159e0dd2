// The slow way into an evaluated function, and what backtraces and the collector ask of its frame.

#include "runtime/gc/frames.h"
#include "runtime/abi/primitives.h"
#include "runtime/abi/thread.h"
#include "runtime/control/backtrace.h"
#include "runtime/eval/handlers.h"
#include "runtime/objects/calls.h"

#include <algorithm>

namespace ingot::eval {

static_assert(sizeof(Routine) == 32 && offsetof(Closure, routine) == 16, "as in enter.S");

const char* volatile reasonForInterruption = "interrupted";

void serveRequests(Frame frame) {
  gc::poll();
  if (abi::thread.isRequested(abi::kInterruptRequest))
    stopAtInterruption();
  if (frame.self().routine->hasSafePoints != 0 && abi::thread.takeRequest(abi::kSignalRequest) &&
      abi::ingot_signal_is_due())
    runtime::call(abi::ingot_signal_server());
}

void interruptForSignal() {
  abi::thread.request(abi::kSignalRequest);
}

extern "C" {

/// Fills in the parameters. The first arguments are in their registers already.
void ingot_adapt_arguments(Frame frame, size_t count) {
  const ir::Arity& arity = frame.self().routine->arity;
  if (!arity.accepts(count)) {
    const size_t receivers = frame.self().header.kind() == Kind::Method ? 1 : 0;
    const size_t most = arity.surplus == ir::Surplus::Fails ? arity.fixed() - receivers : SIZE_MAX;
    abi::ingot_wrong_argument_count(frame[Register::Self], count - receivers,
                                    arity.required - receivers, most);
  }

  const auto parameter = [frame](size_t index) -> Value& { return frame[registerAt(index)]; };
  for (size_t index = 0; index < arity.fixed(); ++index) {
    if (index >= count)
      parameter(index) = abi::kAbsent;
    else if (index >= abi::kRegisterArguments)
      parameter(index) = abi::thread.arguments[index - abi::kRegisterArguments];
  }
  if (arity.surplus == ir::Surplus::Listed)
    parameter(arity.fixed()) = abi::ingot_list_arguments(arity.fixed(), count, parameter(0),
                                                         parameter(1), parameter(2), parameter(3));
  if (abi::peek(abi::thread.requests) != 0)
    serveRequests(frame);
}

} // extern "C"

namespace {

/// Null unless a handler returns to this address, and its instruction is a site.
const Site* findSite(uintptr_t returnAddress, uintptr_t locals) {
  if (returnAddress != reinterpret_cast<uintptr_t>(ingot_leave_routine))
    return nullptr;
  const Frame frame = {reinterpret_cast<Value*>(locals)};
  const Routine& routine = *frame.self().routine;
  const std::span sites(routine.sites.get(), routine.siteCount);

  const auto* place = reinterpret_cast<const Word*>(frame[Register::Place].bits);
  const auto placeOf = [](const Site& site) { return site.place.get(); };
  const auto site = std::ranges::lower_bound(sites, place, {}, placeOf);
  return site != sites.end() && placeOf(*site) == place ? &*site : nullptr;
}

} // namespace
} // namespace ingot::eval

const ingot::abi::SourceFrame* ingot::runtime::findEvaluatedCall(uintptr_t returnAddress,
                                                                 uintptr_t caller) {
  const eval::Site* site = eval::findSite(returnAddress, caller);
  return site == nullptr ? nullptr : site->frame.get();
}

const ingot::abi::FrameMap* ingot::gc::findEvaluatedFrame(Address returnAddress, Address locals) {
  const eval::Site* site = eval::findSite(returnAddress, locals);
  return site == nullptr ? nullptr : site->map.get();
}

ingot::abi::Value ingot::runtime::ownerOfEvaluatedCall(uintptr_t caller) {
  return eval::Frame{reinterpret_cast<abi::Value*>(caller)}.self().constants;
}

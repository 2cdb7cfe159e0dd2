// The one way into a system call that may wait, and where a thread can be ended.
#pragma once

#include "runtime/os/world.h"

#include <type_traits>

namespace ingot::runtime {

/// While it is not 0, the thread puts off a request to end, since it would leave something broken.
extern constinit thread_local unsigned endDeferrals;

class DeferredEnd {
public:
  DeferredEnd() { ++endDeferrals; }
  DeferredEnd(const DeferredEnd&) = delete;
  DeferredEnd& operator=(const DeferredEnd&) = delete;
  ~DeferredEnd() { --endDeferrals; }
};

inline bool isEndPutOff() {
  return abi::thread.isRequested(abi::kEndRequest) && endDeferrals != 0;
}

inline void endIfRequested() {
  if (abi::thread.isRequested(abi::kEndRequest) && endDeferrals == 0 &&
      abi::thread.activity == abi::Activity::Running)
    process.endThread();
}

/// The call must touch no value of the program's and no state of the runtime's. It may use the
/// bytes of an object that a local variable points into. To the caller it is as an allocation is:
/// the collector may run. A request to end the thread interrupts it, and the next one obeys that.
template <typename Call>
auto waitingCall(Call call) {
  if (!hasThreads()) [[likely]]
    return call();
  endIfRequested();
  if constexpr (std::is_void_v<decltype(call())>) {
    world::whileStopped(call);
  } else {
    decltype(call()) result{};
    world::whileStopped([&] { result = call(); });
    return result;
  }
}

} // namespace ingot::runtime

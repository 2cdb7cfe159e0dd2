// The one way into a system call that may wait.
#pragma once

namespace ingot::runtime {

/// The call must touch no value of the program's and no state of the runtime's. It may use the
/// bytes of an object that a local variable points into.
template <typename Call>
auto waitingCall(Call call) {
  return call();
}

} // namespace ingot::runtime

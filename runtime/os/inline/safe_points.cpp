// The test at each safe point: see caught_signals.h.

#include "runtime/abi/primitives.h"
#include "runtime/os/process.h"

namespace ingot::runtime {

extern "C" bool ingot_signal_is_due() {
  return process.isSignalDue != 0;
}

} // namespace ingot::runtime

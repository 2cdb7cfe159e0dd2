// The test at each safe point: see caught_signals.h.

#include "runtime/abi/primitives.h"
#include "runtime/os/caught_signals.h"

namespace ingot::runtime {

extern "C" bool ingot_signal_is_due() {
  return isSignalDue();
}

} // namespace ingot::runtime

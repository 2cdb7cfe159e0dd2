#include "frontend/scheme/expansion_limits.h"

#include <algorithm>
#include <sys/resource.h>

namespace ingot::scheme {

/// Under a limit on address space, the allowance must run out before the memory does. A unit of
/// work takes up to about 80 bytes, and most of the space goes to code and to the stack.
int64_t Limits::findBaseWork() {
  constexpr rlim_t kMostWork = 12'000'000;
  constexpr rlim_t kAddressesPerUnit = 800;
  rlimit addresses{};
  getrlimit(RLIMIT_AS, &addresses);
  return static_cast<int64_t>(std::min(kMostWork, addresses.rlim_cur / kAddressesPerUnit));
}

} // namespace ingot::scheme

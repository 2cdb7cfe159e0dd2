#include "runtime/os/memory_limits.h"

#include "runtime/os/control_groups.h"
#include "runtime/os/sizes.h"

#include <algorithm>
#include <cstdint>
#include <sys/resource.h>
#include <unistd.h>

namespace ingot::runtime {
namespace {

/// Room for ten million frames of a hundred bytes. Runaway recursion has to fill all of it.
constexpr size_t kDefaultStackSize = kGigabyte;
/// For the program's code, its buffers and what the kernel keeps for it.
constexpr size_t kProcessOverhead = 8 * kMegabyte;

size_t mappingLimit() {
  size_t least = SIZE_MAX;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0)
      least = std::min<size_t>(least, limit.rlim_cur);
  }
  return least;
}

} // namespace

MemoryLimits defaultMemoryLimits() {
  const size_t physical = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const size_t group = groupMemoryLimit();
  const size_t allowed = group - std::min(kProcessOverhead, group / 2);

  // The stack is mapped whole, so under a limit on mappings it leaves most of the room to the heap.
  const size_t stack = std::min({kDefaultStackSize, physical / 4, mappingLimit() / 4, allowed / 5});
  // The kernel kills a group that goes over, so both must fit at once. The last sixth is for the
  // heap's side tables, the collector's lists and other memory from `malloc`.
  return {.heap = std::min(physical / 4 * 3, (allowed - stack) / 6 * 5), .stack = stack};
}

} // namespace ingot::runtime

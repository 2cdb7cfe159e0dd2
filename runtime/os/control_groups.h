// The limits that a container sets, in cgroup v1 or v2. Each is the least of the process's group
// and its ancestors, or `SIZE_MAX` if there is none.
#pragma once

#include <cstddef>

namespace ingot::runtime {

size_t groupMemoryLimit();
/// The quota of processor time, rounded up to whole cores.
size_t groupCoreLimit();

} // namespace ingot::runtime

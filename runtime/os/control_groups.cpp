#include "runtime/os/control_groups.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <cstdint>
#include <fcntl.h>
#include <span>
#include <string_view>
#include <unistd.h>

namespace ingot::runtime {
namespace {

/// A tree of control groups.
struct Hierarchy {
  /// What comes before the group's path in its line of /proc/self/cgroup.
  std::string_view label;
  std::string_view mountPoint;
};

constexpr Hierarchy kUnifiedGroups = {"0::", "/sys/fs/cgroup"};
constexpr Hierarchy kMemoryGroups = {":memory:", "/sys/fs/cgroup/memory"};
constexpr Hierarchy kProcessorGroups = {":cpu:", "/sys/fs/cgroup/cpu"};
constexpr Hierarchy kAccountedProcessorGroups = {":cpu,cpuacct:", "/sys/fs/cgroup/cpu"};

/// Empty if the file cannot be read.
std::string_view readSmallFile(const char* path, std::span<char> buffer) {
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return {};
  const ssize_t size = read(file, buffer.data(), buffer.size());
  close(file);
  return {buffer.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
}

struct Group {
  /// The first number of a file, or else its last. `SIZE_MAX` if the file is missing, or has "max"
  /// or -1 there.
  size_t numberIn(std::string_view file, bool isLast = false) const {
    std::array<char, size_t{2} * PATH_MAX> name;
    char* end = name.data();
    for (const std::string_view part : {mountPoint, path, file})
      end = std::ranges::copy(part, end).out;
    *end = '\0';

    std::array<char, 64> buffer;
    const std::string_view text = readSmallFile(name.data(), buffer);
    const size_t start = isLast ? text.rfind(' ') + 1 : 0;
    size_t number = SIZE_MAX;
    std::from_chars(text.data() + start, text.data() + text.size(), number);
    return number;
  }

  std::string_view mountPoint;
  /// It is empty for the root.
  std::string_view path;
};

/// The path of the process's group. It is empty for the root, or if it is not known.
std::string_view ownGroup(const Hierarchy& hierarchy, std::span<char> buffer) {
  const std::string_view memberships = readSmallFile("/proc/self/cgroup", buffer);
  const size_t label = memberships.find(hierarchy.label);
  if (label == std::string_view::npos)
    return {};
  std::string_view path = memberships.substr(label + hierarchy.label.size());
  path = path.substr(0, path.find('\n'));
  return path.starts_with('/') && path != "/" ? path : "";
}

/// A container may have its own group mounted as the root, and so lack the folders below that.
size_t leastLimit(const Hierarchy& hierarchy, size_t (*limitOf)(const Group&)) {
  std::array<char, PATH_MAX> buffer;
  size_t limit = limitOf({hierarchy.mountPoint, ""});
  for (std::string_view path = ownGroup(hierarchy, buffer); !path.empty();
       path = path.substr(0, path.rfind('/')))
    limit = std::min(limit, limitOf({hierarchy.mountPoint, path}));
  return limit;
}

size_t coresIn(size_t quota, size_t period) {
  return quota == SIZE_MAX || quota == 0 || period == 0 ? SIZE_MAX : ((quota - 1) / period) + 1;
}

} // namespace

size_t groupMemoryLimit() {
  const auto inVersion1 = [](const Group& it) { return it.numberIn("/memory.limit_in_bytes"); };
  const auto inVersion2 = [](const Group& it) { return it.numberIn("/memory.max"); };
  return std::min(leastLimit(kMemoryGroups, inVersion1), leastLimit(kUnifiedGroups, inVersion2));
}

size_t groupCoreLimit() {
  const auto inVersion1 = [](const Group& it) {
    return coresIn(it.numberIn("/cpu.cfs_quota_us"), it.numberIn("/cpu.cfs_period_us"));
  };
  const auto inVersion2 = [](const Group& it) {
    return coresIn(it.numberIn("/cpu.max"), it.numberIn("/cpu.max", /*isLast=*/true));
  };
  return std::min({leastLimit(kProcessorGroups, inVersion1),
                   leastLimit(kAccountedProcessorGroups, inVersion1),
                   leastLimit(kUnifiedGroups, inVersion2)});
}

} // namespace ingot::runtime

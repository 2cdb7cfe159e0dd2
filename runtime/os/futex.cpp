#include "runtime/os/futex.h"

#include "runtime/abi/primitives.h"
#include "runtime/os/control_groups.h"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <ctime>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace ingot::runtime {
namespace {

/// It leaves `errno` alone, which may be that of the call before a lock is released.
void callFutex(const uint32_t& word, int operation, uint32_t value, const timespec* time) {
  const int error = errno;
  syscall(SYS_futex, &word, operation, value, time, nullptr, FUTEX_BITSET_MATCH_ANY);
  errno = error;
}

} // namespace

bool hasPassed(int64_t deadline) {
  return deadline != kNoDeadline && abi::ingot_steady_nanoseconds() >= deadline;
}

void sleepOn(const uint32_t& word, uint32_t value, int64_t deadline) {
  constexpr int64_t kSecond = 1'000'000'000;
  const timespec time = {.tv_sec = deadline / kSecond, .tv_nsec = deadline % kSecond};
  callFutex(word, FUTEX_WAIT_BITSET_PRIVATE, value, deadline == kNoDeadline ? nullptr : &time);
}

void wakeOne(const uint32_t& word) {
  callFutex(word, FUTEX_WAKE_PRIVATE, 1, nullptr);
}

void wakeAll(const uint32_t& word) {
  callFutex(word, FUTEX_WAKE_PRIVATE, INT_MAX, nullptr);
}

bool yieldInWait(int64_t& start) {
  constexpr int64_t kLongestBusyWait = 500'000;
  sched_yield();
  const int64_t now = abi::ingot_steady_nanoseconds();
  start = start != 0 ? start : now;
  return now - start > kLongestBusyWait;
}

void nap() {
  constexpr int64_t kLength = 100'000;
  const uint32_t unchanging = 0;
  sleepOn(unchanging, 0, abi::ingot_steady_nanoseconds() + kLength);
}

unsigned coreCount() {
  cpu_set_t cores;
  // It fails only on a machine with more cores than the set has room for.
  const bool isKnown = sched_getaffinity(0, sizeof cores, &cores) == 0;
  return std::min<size_t>(isKnown ? CPU_COUNT(&cores) : CPU_SETSIZE, groupCoreLimit());
}

} // namespace ingot::runtime

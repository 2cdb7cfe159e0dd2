// Telling the time, and waiting.

#include "runtime/abi/primitives.h"
#include "runtime/os/caught_signals.h"
#include "runtime/os/process.h"
#include "runtime/os/stream.h"
#include "runtime/os/waiting.h"

#include <cerrno>
#include <chrono>
#include <ctime>

namespace ingot::runtime {
namespace {

int64_t nanosecondsOn(clockid_t clock) {
  timespec used{};
  clock_gettime(clock, &used);
  return (used.tv_sec * 1'000'000'000) + used.tv_nsec;
}

} // namespace

extern "C" {

double ingot_wall_clock() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

int64_t ingot_steady_nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

int64_t ingot_processor_nanoseconds() {
  return nanosecondsOn(CLOCK_PROCESS_CPUTIME_ID);
}

int64_t ingot_thread_nanoseconds() {
  return nanosecondsOn(CLOCK_THREAD_CPUTIME_ID);
}

int64_t ingot_local_time_offset(int64_t seconds) {
  const time_t moment = seconds;
  tm local{};
  tzset();
  return localtime_r(&moment, &local) != nullptr ? local.tm_gmtoff : 0;
}

void ingot_sleep_milliseconds(int64_t count) {
  standardOutput.flushBeforeWaiting();
  timespec rest = {.tv_sec = count / 1000, .tv_nsec = count % 1000 * 1'000'000};
  while (waitingCall([&] { return nanosleep(&rest, &rest); }) != 0 && errno == EINTR) {
    if (process.afterInterruptedWait != nullptr)
      process.afterInterruptedWait();
  }
}

void ingot_pause_until(int64_t deadline) {
  standardOutput.flushBeforeWaiting();
  pollUnlessSignalled({}, deadline);
}

} // extern "C"
} // namespace ingot::runtime

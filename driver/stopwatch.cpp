#include "driver/stopwatch.h"

#include <llvm/Support/FormatVariadic.h>

#include <algorithm>
#include <ctime>
#include <utility>

namespace ingot::driver {
namespace {

std::chrono::nanoseconds cpuTimeOfThread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace

void Stopwatch::lap(std::string_view step) {
  thread_local std::chrono::nanoseconds lastLap{};
  const std::chrono::nanoseconds now = cpuTimeOfThread();

  const std::scoped_lock lock(mutex_);
  auto known = std::ranges::find(steps_, step, &Step::name);
  Step& charged = known != steps_.end() ? *known : steps_.emplace_back(std::string(step));
  charged.time += now - std::exchange(lastLap, now);
  ++charged.runs;
}

std::string Stopwatch::table() const {
  Seconds total{};
  for (const Step& step : steps_)
    total += step.time;

  std::string text = "  CPU s  share  runs  step\n";
  for (const Step& step : steps_)
    text += llvm::formatv("{0,7:f3} {1,6:p1} {2,5}  {3}\n", step.time.count(), step.time / total,
                          step.runs, step.name);
  const Seconds elapsed = std::chrono::steady_clock::now() - start_;
  text +=
      llvm::formatv("{0,7:f3} in all, and {1:f3} s by the clock\n", total.count(), elapsed.count());
  return text;
}

} // namespace ingot::driver

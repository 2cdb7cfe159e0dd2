#include "runtime/control/start.h"

#include "runtime/abi/failure.h"
#include "runtime/gc/control.h"
#include "runtime/gc/stack.h"
#include "runtime/os/memory_limits.h"
#include "runtime/os/waiting.h"

#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <unistd.h>

/// Calls `function` as the oldest frame of another stack.
extern "C" [[noreturn]] void ingot_run_on_stack(void (*function)(), ingot::gc::Address base);

namespace ingot::runtime {
namespace {

void printStatistics() {
  const gc::Statistics totals = gc::statistics();
  const auto megabytes = [](uint64_t bytes) { return static_cast<double>(bytes) / kMegabyte; };
  const auto milliseconds = [](uint64_t time) { return static_cast<double>(time) / 1e6; };
  dprintf(STDERR_FILENO,
          "gc: %" PRIu64 " minor and %" PRIu64 " full collections in %.1f ms, the longest %.1f ms\n"
          "gc: %.1f MB allocated, %.1f MB promoted, %.1f MB at the peak\n",
          totals.minorCollections, totals.fullCollections, milliseconds(totals.totalNanoseconds),
          milliseconds(totals.longestNanoseconds), megabytes(totals.allocatedBytes),
          megabytes(totals.promotedBytes), megabytes(totals.peakBytes));
}

} // namespace

void prepareMemory() {
  gc::adoptFirstThread();
  if (readSetting("INGOT_GC_STATS").value_or(0) != 0)
    process.afterLastOutput = printStatistics;
  const MemoryLimits defaults = defaultMemoryLimits();
  const size_t stackSize = readSetting("INGOT_MAX_STACK").value_or(defaults.stack);
  if (gc::mapStack(abi::thread, std::min(stackSize, gc::kMaxHeapSize)).size() == 0)
    runOutOfMemory();
  gc::start({.maxHeapSize = readSetting("INGOT_MAX_HEAP").value_or(defaults.heap),
             .stressInterval = readSetting("INGOT_GC_STRESS").value_or(0)});
}

std::optional<size_t> readSetting(const char* name) {
  const char* setting = std::getenv(name);
  if (setting == nullptr || *setting == '\0')
    return std::nullopt;
  const std::string_view text = setting;
  size_t number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  const size_t unit = std::string_view("KkMmGg").find(*rest);
  const bool hasUnit = unit != std::string_view::npos;
  const size_t scale = hasUnit ? kKilobyte << (unit / 2 * 10) : 1;
  if (error != std::errc() || rest + (hasUnit ? 1 : 0) != text.end() ||
      __builtin_mul_overflow(number, scale, &number)) {
    dprintf(STDERR_FILENO, "%s: error: %s is '%s', but must be a number such as 1000 or 512M\n",
            programName(), name, setting);
    exitProgram(kUsageStatus);
  }
  return number;
}

void restartWith(void (*function)()) {
  releaseAllLocks();
  endDeferrals = 0;
  abi::thread.stop = {};
  abi::thread.savedFrames = nullptr;
  abi::thread.failureMark = abi::kFalse;
  abi::thread.liveArgumentCount = 0;
  ingot_run_on_stack(function, abi::thread.stackBounds.end);
}

} // namespace ingot::runtime

#include "driver/evaluator/commands.h"

#include "runtime/abi/primitives.h"

#include <algorithm>
#include <cctype>

namespace ingot::driver {
namespace {

std::string inSeconds(uint64_t nanoseconds) {
  return std::to_string(static_cast<double>(nanoseconds) / 1e9) + " s";
}

uint64_t collectionsIn(const gc::Statistics& heap) {
  return heap.minorCollections + heap.fullCollections;
}

} // namespace

std::string_view commandIn(std::string_view text) {
  const auto* start = std::ranges::find_if_not(text, [](uint8_t c) { return std::isspace(c); });
  if (start == text.end() || *start != ',')
    return {};
  return {start,
          std::find_if_not(start + 1, text.end(), [](uint8_t c) { return std::isalpha(c); })};
}

Meter::Meter()
    : steadyTime_(abi::ingot_steady_nanoseconds()),
      processorTime_(abi::ingot_processor_nanoseconds()), heap_(gc::statistics()) {}

std::string Meter::report() const {
  const Meter now;
  return "time: " + inSeconds(now.steadyTime_ - steadyTime_) +
         ", processor: " + inSeconds(now.processorTime_ - processorTime_) +
         ", allocated: " + std::to_string(now.heap_.allocatedBytes - heap_.allocatedBytes) +
         " bytes, collections: " + std::to_string(collectionsIn(now.heap_) - collectionsIn(heap_)) +
         " in " + inSeconds(now.heap_.totalNanoseconds - heap_.totalNanoseconds) + '\n';
}

} // namespace ingot::driver

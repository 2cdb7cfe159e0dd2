// The collector, as the code that starts and ends a program sees it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ingot::gc {

struct Settings {
  size_t maxHeapSize;
  /// If not 0, the heap is collected and verified after this many allocations.
  size_t stressInterval;
};

/// Makes the calling thread the program's first.
void adoptFirstThread();
/// Comes after that and `mapStack`, and before the first allocation.
void start(const Settings& settings);

/// Gives back what is left of the hole of a thread that is ending.
void retireThread();
/// From now on the threads that have paused for a collection share its work.
void shareCollections();

/// The most that the heap may take.
size_t maxHeapSize();
/// It does not go below the size that the heap has.
void setMaxHeapSize(size_t size);

struct Statistics {
  uint64_t minorCollections;
  uint64_t fullCollections;
  uint64_t allocatedBytes;
  /// What survived the minor collections.
  uint64_t promotedBytes;
  /// The most that the old space and the nursery took together.
  uint64_t peakBytes;
  uint64_t totalNanoseconds;
  uint64_t longestNanoseconds;
};

Statistics statistics();

} // namespace ingot::gc

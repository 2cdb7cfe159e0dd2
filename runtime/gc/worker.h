// What each thread that traces keeps for itself.
#pragma once

#include "runtime/gc/survivors.h"

#include <array>

namespace ingot::gc {

/// Stands for no object, and for no errand.
inline constexpr Value kNothing = Value::fixnum(0);

/// The bits of a value that say which block it is in, and that it is a pointer.
enum class Place : uint64_t { Nowhere };

inline Place placeOf(Value value) {
  return Place{value.bits & (~(kBlockSize - 1) | 1)};
}

/// An object that is marked and not yet scanned, or the address of a slot that is to be followed.
using Errand = Value;

/// A queue that gives the processor time to fetch what an errand will need.
class DelayLine {
public:
  bool isEmpty() const { return added_ == taken_; }
  Errand take() { return errands_[taken_++ % kLength]; }

  /// Gives the oldest errand if it has to make way, or else nothing.
  Errand add(Errand errand) {
    const Errand oldest = added_ - taken_ == kLength ? take() : kNothing;
    errands_[added_++ % kLength] = errand;
    return oldest;
  }

private:
  static constexpr size_t kLength = 16;

  std::array<Errand, kLength> errands_{};
  size_t added_ = 0;
  size_t taken_ = 0;
};

struct alignas(kCacheLineSize) Worker {
  /// Objects that are marked and not yet scanned.
  Buffer<Value> workList;
  /// Long vectors, saved frames and ephemerons that were reached. Their slots are left to
  /// tracer.cpp.
  Buffer<Address> unusualObjects;
  Buffer<Errand> errands;
  DelayLine delayedErrands;

  /// Where the last pointers to other blocks led, and how many in a row did.
  Place lastFar = Place::Nowhere;
  size_t streak = 0;
  /// The last block that an object was moved out of.
  Place lastSource = Place::Nowhere;
  /// How much has lately followed from one errand.
  size_t usualSize = 0;

  Survivors survivors;
};

/// That of the thread that collects.
extern constinit Worker leader;

} // namespace ingot::gc

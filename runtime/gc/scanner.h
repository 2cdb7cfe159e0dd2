// The collector's inner loop, which follows pointers from one object to the next.
//
// A marked object is old and is not entered. Any other that is reached is copied if its block
// evacuates, and else marked where it is. It counts in its block's live bytes once it is scanned.
#pragma once

#include "runtime/gc/worker.h"

namespace ingot::gc {

/// A longer vector is scanned in pieces, so that it cannot flood the work list.
inline constexpr size_t kLongestScan = 4 * kKilobyte;

/// Comes once it is settled which blocks evacuate.
void startScanning();
/// Gives the size of the copies.
size_t finishScanning(bool isFull);

/// Whether a value is an object that this collection may free.
inline bool isCollected(Value value) {
  return isInHeap(value) && scopeOf(value.bits) == Scope::Collected;
}

/// These keep an object at once, and leave it on the leader's work list. The first takes an
/// unmarked one.
void markInPlace(Address object);
void visitRoot(Value& slot);

/// Traces from words that hold no raw bits. Some of that may be put off until `drain`.
void traceSlots(Range slots);
/// Traces from the work list, and all that was put off.
void drain();

/// The threads that can share those last two. Between calls of `drain`, the leader works alone.
class Crew {
public:
  virtual bool isAtHand() = 0;
  virtual void add(Range slots) = 0;
  virtual void drain() = 0;
  /// As `finishScanning`, for the helpers.
  virtual size_t finish(bool isFull) = 0;

protected:
  ~Crew() = default;
};

/// Null until `shareCollections`.
extern constinit Crew* crew;

} // namespace ingot::gc

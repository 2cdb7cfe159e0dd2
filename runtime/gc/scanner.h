// The collector's inner loop, which follows pointers from one object to the next.
//
// A marked object is old and is not entered. Any other that is reached is copied if its block
// evacuates, and else marked where it is. It counts in its block's live bytes once it is scanned.
#pragma once

#include "runtime/gc/buffer.h"
#include "runtime/gc/layout.h"

namespace ingot::gc {

/// A longer vector is scanned in pieces, so that it cannot flood the work list.
inline constexpr size_t kLongestScan = 4 * kKilobyte;

/// Objects that are marked and not yet scanned.
extern Buffer<Value> workList;
/// Long vectors, saved frames and ephemerons that were reached. Their slots are left to the caller.
extern Buffer<Address> unusualObjects;

/// Comes once it is settled which blocks evacuate.
void startScanning();

/// Whether a value is an object that this collection may free.
inline bool isCollected(Value value) {
  return isInHeap(value) && scopeOf(value.bits) == Scope::Collected;
}

/// These keep an object at once, and leave it on the work list. The first takes an unmarked one.
void markInPlace(Address object);
void visitRoot(Value& slot);

/// Traces from words that hold no raw bits. Some of that may be put off until `drain`.
void traceSlots(Range slots);
/// Traces from the work list, and all that was put off.
void drain();

} // namespace ingot::gc

// The checks of stress mode. A failure is an internal error.
#pragma once

#include "runtime/gc/layout.h"

namespace ingot::gc {

/// Before a collection: every old slot that holds a young object has been through the barrier.
void verifyBarrier();
/// After a collection: every slot holds a value, and every pointer leads to an object of its tag.
void verifyHeap();

/// Fills memory with a pointer that faults when it is used, and that `verifyHeap` rejects.
void poison(Range range);
/// Poisons all that is not marked in a block of small objects, or in a large object.
void poisonUnmarked(Address block);

} // namespace ingot::gc

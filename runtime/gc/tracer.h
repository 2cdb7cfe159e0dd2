// Finds the live objects, for both kinds of collection.
//
// A minor collection starts with the old objects marked, and a full one with none. An object is
// pinned by marking it before anything moves. scanner.h follows the pointers between objects.
#pragma once

#include "runtime/gc/registers.h"

namespace ingot::gc {

/// A segment for `size` bytes of the stack, with only its header filled in.
Segment* allocateSegment(size_t size);

/// Marks every object that the roots and the stopped threads reach, and gives the size of those
/// that were not marked before. After a minor trace, the blocks that took copies are swept.
size_t trace(bool isFull);

} // namespace ingot::gc

// Where a collection puts the objects that it copies.
//
// They fill the holes among the old objects, however short, so that a heap whose objects die here
// and there is used again without being compacted. One that fits none of the next few holes is a
// misfit, and goes to a block of such objects.
#pragma once

#include "runtime/gc/space.h"

namespace ingot::gc::survivors {

/// What is left of the hole that is being filled.
extern Range room;

/// For an object that `room` cannot take. Gives 0 if memory has run out.
[[gnu::cold]] Address allocateSlowly(size_t size);

/// The caller marks the object, and counts it in its block.
inline Address allocate(size_t size) {
  if (size > room.size()) [[unlikely]]
    return allocateSlowly(size);
  room.begin += size;
  return room.begin - size;
}

/// Ends a collection's copying, and gives the size of the copies. After a minor one, it sweeps
/// their blocks.
size_t finish(bool isFull);

} // namespace ingot::gc::survivors

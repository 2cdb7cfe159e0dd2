// The young objects: those in the holes that were handed to the program since the last collection,
// and the large ones that were allocated since.
#pragma once

#include "runtime/gc/space.h"

namespace ingot::gc::nursery {

// Among threads, the caller has the heap's lock or has halted the world.

/// Allocates, moving the allocation buffer to a new hole if need be. Gives 0 if memory has run out.
Address allocate(size_t size);
/// Whether `allocate` would use the current hole.
bool hasRoom(size_t size);
/// Sends the next allocation to the slow path, although the current hole may have room.
void closeBuffer();

/// The memory that has been handed out in this cycle.
size_t size();
/// The part of it that holds objects, but for those in the holes of other threads.
size_t usedSize();

/// Ends a thread's allocation in its hole, so that the hole can be walked.
void leaveHole(abi::Thread& owner);
std::span<const Address> smallBlocks();
std::span<const Address> largeObjects();
/// The filled part of each hole.
std::span<const Range> holes();
/// Sets the bits in `Starts` for the young objects of a block, none of which has moved. Only the
/// few blocks that an ambiguous word points into are ever walked.
void walk(Address block);
/// Starts the next cycle. The blocks are left for the caller to sweep.
void reset();

} // namespace ingot::gc::nursery

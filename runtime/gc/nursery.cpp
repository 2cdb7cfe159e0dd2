#include "runtime/gc/nursery.h"

#include "runtime/abi/failure.h"

namespace ingot::gc::nursery {
namespace {

constinit HoleFinder finder(HoleFinder::Purpose::Nursery);
/// The filled part of each hole that the program has left. Those of one block are adjacent.
constinit Buffer<Range> filledHoles;
constinit Buffer<Address> large;
size_t handedOutBytes;
size_t usedBytes;

Address nextObject() {
  return addressOf(thread.allocationBuffer.next);
}

bool moveToNextHole(size_t size) {
  stop();
  thread.hole = finder.next(size);
  thread.allocationBuffer.next = at<char>(thread.hole.begin);
  handedOutBytes += thread.hole.size();
  return thread.hole.size() != 0;
}

Address allocateLarge(size_t size) {
  const Address object = space::allocateLarge(size);
  if (object != 0) {
    large.push(object);
    handedOutBytes += roundUp(size, kBlockSize);
    usedBytes += size;
  }
  return object;
}

} // namespace

Address allocate(size_t size) {
  if (!hasRoom(size)) {
    if (size > kMaxSmallSize)
      return allocateLarge(size);
    if (!moveToNextHole(size))
      return 0;
  }
  const Address object = nextObject();
  thread.allocationBuffer = {at<char>(object + size), at<char>(thread.hole.end)};
  return object;
}

bool hasRoom(size_t size) {
  return size <= thread.hole.end - nextObject();
}

void closeBuffer() {
  thread.allocationBuffer.limit = thread.allocationBuffer.next;
}

size_t size() {
  return handedOutBytes;
}

size_t usedSize() {
  return usedBytes + (nextObject() - thread.hole.begin);
}

void stop() {
  if (const Range filled = {thread.hole.begin, nextObject()}; filled.size() != 0) {
    if (Block& block = blockOf(filled.begin); !block.needsWalk) {
      block.needsWalk = true;
      block.firstHole = filledHoles.size();
    }
    filledHoles.push(filled);
    usedBytes += filled.size();
  }
  thread.hole = {};
  thread.allocationBuffer = {};
}

std::span<const Address> smallBlocks() {
  return finder.blocks();
}

std::span<const Address> largeObjects() {
  return large.from(0);
}

std::span<const Range> holes() {
  return filledHoles.from(0);
}

void walk(Address block) {
  Block& state = blockOf(block);
  for (const Range hole : filledHoles.from(state.firstHole)) {
    if (roundDown(hole.begin, kBlockSize) != block)
      break;
    Address object = hole.begin;
    for (; object < hole.end; object += sizeAt(object))
      Starts::set(object);
    if (object != hole.end)
      runtime::reportInternalError("a young object has the wrong size",
                                   Starts::findLast(hole.end - 1));
  }
  state.needsWalk = false;
  state.hasStarts = true;
}

void reset() {
  finder.reset();
  filledHoles.truncate(0);
  large.truncate(0);
  handedOutBytes = usedBytes = 0;
}

} // namespace ingot::gc::nursery

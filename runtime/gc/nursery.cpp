#include "runtime/gc/nursery.h"

#include "runtime/abi/failure.h"

#include <array>
#include <sched.h>
#include <utility>

namespace ingot::gc::nursery {
namespace {

constinit HoleFinder finder(HoleFinder::Purpose::Nursery);
/// What is left of the block that each core last took, so that no two write to one block.
constinit std::array<Range, 64> restsOfBlocks{};
/// The filled part of each hole that a thread has left.
constinit Buffer<Range> filledHoles;
/// For each of those, the index of the one before it in its block, or else its own.
constinit Buffer<uint32_t> earlierHoles;
constinit Buffer<Address> large;
size_t handedOutBytes;
size_t usedBytes;

Address nextObject(abi::Thread& owner = thread) {
  return addressOf(abi::allocationBufferOf(owner).next);
}

/// A thread starts each cycle with a short hole, and gets longer ones as it fills them. A thousand
/// that each allocate a little would otherwise use the nursery up.
Range findHoleAmongThreads(size_t size, bool isFirst) {
  constexpr size_t kShortestHole = 2 * kKilobyte;
  static constinit thread_local size_t longest = 0;
  longest = isFirst ? kShortestHole : std::clamp(2 * longest, kShortestHole, kBlockSize);

  Range& rest = restsOfBlocks[sched_getcpu() % restsOfBlocks.size()];
  Range hole = finder.next(size, rest);
  if (const Address cut = hole.begin + std::max(size, longest); cut < hole.end) {
    hole.end = cut;
    rest = {cut, roundUp(cut, kBlockSize)};
  }
  return hole;
}

bool moveToNextHole(size_t size) {
  const bool isFirst = thread.hole.size() == 0;
  leaveHole(thread);
  thread.hole = runtime::hasThreads() ? findHoleAmongThreads(size, isFirst) : finder.next(size);
  abi::allocationBufferOf(thread).next = at<char>(thread.hole.begin);
  handedOutBytes += thread.hole.size();
  return thread.hole.size() != 0;
}

void walkHole(Range hole) {
  Address object = hole.begin;
  for (; object < hole.end; object += sizeAt(object))
    Starts::set(object);
  if (object != hole.end)
    runtime::reportInternalError("a young object has the wrong size",
                                 Starts::findLast(hole.end - 1));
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
  abi::allocationBufferOf(thread) = {at<char>(object + size), at<char>(thread.hole.end)};
  return object;
}

bool hasRoom(size_t size) {
  return size <= thread.hole.end - nextObject();
}

void closeBuffer() {
  abi::allocationBufferOf(thread).limit = at<char>(nextObject());
}

size_t size() {
  return handedOutBytes;
}

size_t usedSize() {
  return usedBytes + (nextObject() - thread.hole.begin);
}

void leaveHole(abi::Thread& owner) {
  if (const Range filled = {owner.hole.begin, nextObject(owner)}; filled.size() != 0) {
    Block& block = blockOf(filled.begin);
    const auto index = static_cast<uint32_t>(filledHoles.size());
    earlierHoles.push(std::exchange(block.needsWalk, true) ? block.lastHole : index);
    block.lastHole = index;
    filledHoles.push(filled);
    usedBytes += filled.size();
  }
  owner.hole = {};
  abi::allocationBufferOf(owner) = {};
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
  for (uint32_t index = state.lastHole;; index = earlierHoles[index]) {
    walkHole(filledHoles[index]);
    if (earlierHoles[index] == index)
      break;
  }
  state.needsWalk = false;
  state.hasStarts = true;
}

void reset() {
  finder.reset();
  restsOfBlocks = {};
  filledHoles.truncate(0);
  earlierHoles.truncate(0);
  large.truncate(0);
  handedOutBytes = usedBytes = 0;
}

} // namespace ingot::gc::nursery

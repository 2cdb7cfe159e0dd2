#include "runtime/gc/fixed.h"

#include "runtime/gc/space.h"

#include <cstring>
#include <functional>
#include <utility>

namespace ingot::gc {
namespace {

constinit HoleFinder fixedHoles(HoleFinder::Purpose::Survivors);
/// What is left of the hole that they are put in.
constinit Range fixedRoom;
constinit Buffer<Address> fixedObjects;

} // namespace

// A minor collection leaves a marked object alone, wherever it is. The copy only keeps a few such
// objects from each taking a line of the nursery.
Value fix(Value young) {
  const HeapTurn turn;
  Address object = young.address();
  if (blockOf(object).use == Block::Use::Small) {
    const size_t size = sizeAt(object);
    if (fixedRoom.size() < size)
      fixedRoom = fixedHoles.next(size);
    if (fixedRoom.size() >= size) {
      std::memcpy(at<void>(fixedRoom.begin), at<void>(object), size);
      object = std::exchange(fixedRoom.begin, fixedRoom.begin + size);
    }
    blockOf(object).liveBytes += size;
    fixedObjects.push(object);
  }
  Marks::set(object);
  return Value::pointer(at<void>(object), young.tag());
}

namespace fixed {

void stop() {
  std::ranges::for_each(fixedHoles.blocks(), space::sweep);
  fixedHoles.reset();
  fixedRoom = {};
}

void holdBlocks() {
  for (const Address object : fixedObjects)
    blockOf(object).evacuates = false;
}

void forgetDead() {
  const auto dead = std::ranges::remove_if(fixedObjects, std::not_fn(Marks::test));
  fixedObjects.truncate(fixedObjects.size() - dead.size());
}

} // namespace fixed
} // namespace ingot::gc

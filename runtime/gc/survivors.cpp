#include "runtime/gc/survivors.h"

#include <utility>

namespace ingot::gc::survivors {
namespace {

/// A shorter hole is not worth a stop.
constexpr size_t kShortestHole = sizeof(abi::Pair);

constinit HoleFinder survivorHoles(HoleFinder::Purpose::Survivors);
constinit HoleFinder misfitHoles(HoleFinder::Purpose::Misfits);
constinit Range misfitRoom;
/// The size of the copies, and of `room`.
size_t takenBytes;

void moveTo(Range hole) {
  takenBytes += hole.size() - room.size();
  room = hole;
}

Address allocateMisfit(size_t size) {
  if (misfitRoom.size() < size)
    misfitRoom = misfitHoles.next(size);
  if (misfitRoom.size() < size)
    return 0;
  takenBytes += size;
  return std::exchange(misfitRoom.begin, misfitRoom.begin + size);
}

} // namespace

constinit Range room;

// An object passes over no more room than it takes.
Address allocateSlowly(size_t size) {
  for (size_t passed = room.size(); passed < size; passed += room.size()) {
    moveTo(survivorHoles.next(kShortestHole));
    if (room.size() >= size)
      return std::exchange(room.begin, room.begin + size);
    if (room.size() == 0)
      break;
  }
  return allocateMisfit(size);
}

size_t finish(bool isFull) {
  moveTo({});
  misfitRoom = {};
  for (HoleFinder* finder : {&survivorHoles, &misfitHoles}) {
    if (!isFull)
      std::ranges::for_each(finder->blocks(), space::sweep);
    finder->reset();
  }
  return std::exchange(takenBytes, 0);
}

} // namespace ingot::gc::survivors

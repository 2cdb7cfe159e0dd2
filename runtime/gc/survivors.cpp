#include "runtime/gc/survivors.h"

#include <utility>

namespace ingot::gc {
namespace {

/// A shorter hole is not worth a stop.
constexpr size_t kShortestHole = sizeof(abi::Pair);

} // namespace

void Survivors::moveTo(Range hole) {
  takenBytes_ += hole.size() - room_.size();
  room_ = hole;
}

Address Survivors::allocateMisfit(size_t size) {
  if (misfitRoom_.size() < size)
    misfitRoom_ = misfitHoles_.next(size);
  if (misfitRoom_.size() < size)
    return 0;
  takenBytes_ += size;
  return std::exchange(misfitRoom_.begin, misfitRoom_.begin + size);
}

// An object passes over no more room than it takes.
Address Survivors::allocateSlowly(size_t size) {
  for (size_t passed = room_.size(); passed < size; passed += room_.size()) {
    moveTo(holes_.next(kShortestHole));
    if (room_.size() >= size)
      return std::exchange(room_.begin, room_.begin + size);
    if (room_.size() == 0)
      break;
  }
  return allocateMisfit(size);
}

size_t Survivors::finish(bool isFull) {
  moveTo({});
  misfitRoom_ = {};
  for (HoleFinder* finder : {&holes_, &misfitHoles_}) {
    if (!isFull)
      std::ranges::for_each(finder->blocks(), space::sweep);
    finder->reset();
  }
  return std::exchange(takenBytes_, 0);
}

} // namespace ingot::gc

// Where a collection puts the objects that it copies.
//
// They fill the holes among the old objects, however short, so that a heap whose objects die here
// and there is used again without being compacted. One that fits none of the next few holes is a
// misfit, and goes to a block of such objects.
#pragma once

#include "runtime/gc/space.h"

namespace ingot::gc {

/// Each thread that copies has one.
class Survivors {
public:
  /// The caller marks the object, and counts it in its block. Gives 0 if memory has run out.
  Address allocate(size_t size) {
    if (size > room_.size()) [[unlikely]]
      return allocateSlowly(size);
    room_.begin += size;
    return room_.begin - size;
  }

  /// Ends a collection's copying, and gives the size of the copies. After a minor one, it sweeps
  /// their blocks.
  size_t finish(bool isFull);

private:
  [[gnu::cold]] Address allocateSlowly(size_t size);
  Address allocateMisfit(size_t size);
  void moveTo(Range hole);

  /// What is left of the hole that is being filled.
  Range room_;
  HoleFinder holes_{HoleFinder::Purpose::Survivors};
  HoleFinder misfitHoles_{HoleFinder::Purpose::Misfits};
  Range misfitRoom_;
  /// The size of the copies, and of `room_`.
  size_t takenBytes_ = 0;
};

} // namespace ingot::gc

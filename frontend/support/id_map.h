// A hash table for facts about a few of many IDs. Unlike a SideTable, an empty one costs nothing
// to make however large the IDs are, so a pass can have one for each function.
#pragma once

#include "frontend/support/id.h"

#include <bit>
#include <utility>

namespace ingot {

/// Open addressing, with linear probing. Adding a key moves the facts.
template <typename Key, typename Fact>
class IdMap {
public:
  /// Null if the key has not been added.
  const Fact* find(Key key) const {
    if (slots_.empty())
      return nullptr;
    const Slot& slot = slots_[placeOf(key)];
    return slot.key ? &slot.fact : nullptr;
  }

  bool contains(Key key) const { return find(key) != nullptr; }

  /// Adds the key if it is new.
  Fact& operator[](Key key) {
    reserve(size_ + 1);
    Slot& slot = slots_[placeOf(key)];
    size_ += slot.key ? 0 : 1;
    slot.key = key;
    return slot.fact;
  }

  void reserve(size_t count) {
    if (2 * count <= slots_.size())
      return;
    std::vector<Slot> larger(std::max(std::bit_ceil(2 * count), kFewestSlots));
    for (Slot& slot : std::exchange(slots_, std::move(larger)))
      if (slot.key)
        slots_[placeOf(slot.key)] = std::move(slot);
  }

private:
  struct Slot {
    Key key;
    Fact fact{};
  };
  static constexpr size_t kFewestSlots = 16;

  /// The slot that has the key, or the empty one where it would go.
  size_t placeOf(Key key) const {
    constexpr uint32_t kGoldenRatio = 0x9E3779B9;
    // Near IDs are often asked for together, so a few in a row stay neighbours.
    constexpr uint32_t kRun = 8;
    const uint32_t hash = key.index / kRun * kGoldenRatio;
    size_t place = ((uint64_t{hash} * slots_.size()) >> 32) ^ (key.index % kRun);
    while (slots_[place].key && slots_[place].key != key)
      place = (place + 1) & (slots_.size() - 1);
    return place;
  }

  std::vector<Slot> slots_;
  size_t size_ = 0;
};

} // namespace ingot

// Where the heap and its side tables are.
//
// Executables are static and not position-independent, so all of them have fixed addresses, and an
// entry is found from an address by a shift. Each is mapped only as far as the heap has grown.
//
//   table    one entry for   says
//   cards    512 bytes       whether a slot here was written since the last collection
//   marks    a word          whether an old object starts here
//   starts   a word          during a collection, whether any object starts here
//   blocks   32 KB           what the block is used for
//   scopes   32 KB           whether the collection that is running may free anything here
#pragma once

#include "runtime/abi/address.h"
#include "runtime/gc/heap.h"
#include "runtime/os/sizes.h"

#include <algorithm>
#include <span>

namespace ingot::gc {

using abi::Address;
using abi::addressOf;
using abi::at;
using abi::Format;
using abi::Header;
using abi::kWordSize;
using abi::Range;
using abi::Tag;
using runtime::kGigabyte;
using runtime::kKilobyte;
using runtime::kMegabyte;

/// The heap fits the smallest address space that AArch64 has, of 39 bits.
inline constexpr Address kHeapStart = 64 * kGigabyte;
inline constexpr size_t kMaxHeapSize = 192 * kGigabyte;
inline constexpr Address kMarkTable = 8 * kGigabyte;
inline constexpr Address kStartTable = 16 * kGigabyte;
inline constexpr Address kScopeTable = 24 * kGigabyte;
inline constexpr Address kBlockTable = 28 * kGigabyte;

inline constexpr size_t kCacheLineSize = 64;
inline constexpr size_t kCardSize = size_t{1} << kCardShift;
inline constexpr size_t kBlockSize = 32 * kKilobyte;

constexpr size_t roundDown(size_t size, size_t unit) {
  return size / unit * unit;
}
constexpr size_t roundUp(size_t size, size_t unit) {
  return roundDown(size + unit - 1, unit);
}

/// The fraction of the golden ratio, in 64 bits.
inline constexpr uint64_t kGoldenRatio = 0x9e37'79b9'7f4a'7c15;

/// For a hash table: spreads nearby words over the low bits of the result.
constexpr uint64_t scramble(uint64_t word) {
  return (word * kGoldenRatio) >> 32;
}

inline bool isInHeap(Value value) {
  return value.isPointer() && value.bits - kHeapStart < kMaxHeapSize;
}

/// One bit for each word of the heap. Each 64 of them cover one card.
template <Address Table>
struct Bitmap {
  static uint64_t& ofCard(Address address) { return at<uint64_t>(Table)[address / kCardSize]; }
  static std::span<uint64_t> ofBlock(Address block) {
    return {&ofCard(block), kBlockSize / kCardSize};
  }

  static bool test(Address address) { return (ofCard(address) >> bitOf(address) & 1) != 0; }
  static void set(Address address) { ofCard(address) |= uint64_t{1} << bitOf(address); }

  /// Sets a bit that other threads may set too. Gives whether this one did.
  static bool claim(Address address) {
    const uint64_t bit = uint64_t{1} << bitOf(address);
    return (abi::shared(ofCard(address)).fetch_or(bit, std::memory_order_relaxed) & bit) == 0;
  }

  /// The last word whose bit is set, from the start of the block up to this address, or 0. One that
  /// is more than `distance` away may be missed.
  static Address findLast(Address address, size_t distance = kBlockSize) {
    Address card = roundDown(address, kCardSize);
    uint64_t bits = ofCard(card) & ~uint64_t{0} >> (63 - bitOf(address));
    while (bits == 0) {
      if (card % kBlockSize == 0 || address - card >= distance)
        return 0;
      card -= kCardSize;
      bits = ofCard(card);
    }
    return card + ((std::bit_width(bits) - 1) * kWordSize);
  }

  /// Calls `visit` with each word of some whole cards whose bit is set.
  static void forEach(Range cards, auto visit) {
    for (Address card = cards.begin; card < cards.end; card += kCardSize) {
      for (uint64_t bits = ofCard(card); bits != 0; bits &= bits - 1)
        visit(card + (std::countr_zero(bits) * kWordSize));
    }
  }

private:
  static_assert(kCardSize == 64 * kWordSize);
  static unsigned bitOf(Address address) { return address / kWordSize % 64; }
};

using Marks = Bitmap<kMarkTable>;
using Starts = Bitmap<kStartTable>;

/// It has a table of its own, which is small enough to stay in the cache.
enum class Scope : uint8_t { Outside, Collected };

struct Block {
  enum class Use : uint8_t {
    Free,
    Small,     ///< Objects that lie wholly inside the block.
    LargeHead, ///< The start of one large object.
    LargeTail,
  };

  Use use;
  /// Whether it has young objects that have no bits in `Starts`.
  bool needsWalk;
  /// Whether this collection moves the block's objects out.
  bool evacuates;
  /// Whether it has any bits in `Starts`.
  bool hasStarts;
  /// Small: whether survivors have been offered all its holes since the last full collection.
  bool isSpent;
  /// In a shared collection: whether some thread is moving objects out of it.
  bool isClaimed;
  /// Small: the size of the objects that are marked, and have been scanned.
  uint16_t liveBytes;
  /// If it needs a walk: the last of its holes, in the nursery's list.
  uint32_t lastHole;
  /// Large: for the head, how many blocks the object has; for the others, how many are before them.
  uint32_t run;
};

inline Card& cardOf(Address address) {
  return at<Card>(kCardTable)[address / kCardSize];
}
inline Block& blockOf(Address address) {
  return at<Block>(kBlockTable)[address / kBlockSize];
}
inline Scope& scopeOf(Address address) {
  return at<Scope>(kScopeTable)[address / kBlockSize];
}

/// The object that a block of a large object belongs to.
inline Address largeObjectAt(Address address) {
  const Block& block = blockOf(address);
  const size_t before = block.use == Block::Use::LargeTail ? block.run : 0;
  return roundDown(address, kBlockSize) - (before * kBlockSize);
}

inline bool isPairAt(Address object) {
  return at<Value>(object)->tag() != Tag::Header;
}
inline Header headerAt(Address object) {
  return {at<Value>(object)->bits};
}
inline size_t sizeAt(Address object) {
  return isPairAt(object) ? sizeof(abi::Pair) : headerAt(object).objectSize();
}

/// Calls `visit` with each slot of an object that holds a value and lies in `window`.
void forEachSlot(Address object, Range window, auto visit) {
  uint64_t rawWords = 0;
  if (!isPairAt(object)) {
    const Header header = headerAt(object);
    if (header.format() != Format::Values && header.format() != Format::Shaped &&
        header.format() != Format::Ephemerons)
      return;
    rawWords = header.format() == Format::Shaped ? header.rawMask() << 1 | 1 : 1;
  }
  const Address lastRaw = object + (kMaxRawSlots * kWordSize);
  const Address end = std::min(object + sizeAt(object), window.end);
  for (Address slot = std::max(object, window.begin); slot < end; slot += kWordSize) {
    if (slot > lastRaw || (rawWords >> (slot - object) / kWordSize & 1) == 0)
      visit(*at<Value>(slot));
  }
}

} // namespace ingot::gc

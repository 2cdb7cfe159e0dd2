// The heap as a supply of memory: free blocks, runs of them for large objects, and holes.
//
// A hole is what lies between the old objects of one block. Blocks that no allocator is using wait
// in pools by how full they are. Each pool gives its lowest block first, so the nursery gets the
// same memory in every cycle, and the top of the heap falls free.
#pragma once

#include "runtime/gc/buffer.h"
#include "runtime/gc/layout.h"
#include "runtime/os/lock.h"

namespace ingot::gc {

/// Guards the supply of memory, and the collector's lists of roots and the like.
extern constinit runtime::Lock heapLock;

/// Its scope must neither allocate nor poll.
struct HeapTurn : runtime::Held {
  HeapTurn() : Held(heapLock, runtime::Wait::Running) {}
};

/// An object that is larger gets blocks of its own, unless it happens to fit the current hole.
inline constexpr size_t kMaxSmallSize = kBlockSize / 2;

/// Hands out the holes of one block after another.
class HoleFinder {
public:
  enum class Purpose : uint8_t {
    Nursery,   ///< Wants long holes.
    Survivors, ///< Fills the short ones first.
    Misfits,   ///< Takes whole blocks.
  };

  explicit constexpr HoleFinder(Purpose purpose) : purpose_(purpose) {}

  /// A hole of at least `size` bytes, or an empty one if memory has run out.
  Range next(size_t size);
  /// The same, for one of several users, each of which keeps the rest of its own block.
  Range next(size_t size, Range& rest);
  /// The blocks that the holes came from.
  std::span<const Address> blocks() const { return blocks_.from(0); }
  /// Starts afresh. The blocks are left for the caller to sweep.
  void reset();

private:
  /// The next hole of the current block that is large enough, or an empty one.
  Range search(size_t size);
  /// Fetches the headers that the search is about to read, and the holes between them.
  void prefetchBeyond(Address address);

  Purpose purpose_;
  Range unsearched_;
  /// So many words without a mark are taken for a sign of a hole.
  unsigned gap_ = 7;
  Address fetched_ = 0;
  Buffer<Address> blocks_;
};

namespace space {

void start(size_t maxSize);
size_t maxSize();
void setMaxSize(size_t size);
/// The part of the heap that is mapped.
Range extent();
/// The size of the blocks that hold old objects, but for those that a `HoleFinder` has.
size_t oldSize();
/// The part of that which is in holes that wait for survivors.
size_t holeSize();
size_t freeSize();

/// A `HoleFinder` leaves this much free unless the reserve is open, so that a heap that cannot grow
/// can still be compacted.
size_t reserveSize();
void openReserve(bool isOpen);

/// Gives 0 if memory has run out.
Address allocateLarge(size_t size);

/// Puts a block of small objects, or the blocks of a large one, where its marks say that it
/// belongs.
void sweep(Address block);
/// Calls `visit` with each block of small objects, and the first block of each large object.
void forEachBlock(auto visit) {
  const Range heap = extent();
  for (Address block = heap.begin; block < heap.end; block += kBlockSize) {
    const Block::Use use = blockOf(block).use;
    if (use == Block::Use::Small || use == Block::Use::LargeHead)
      visit(block);
  }
}

/// Makes every object unmarked, leaving its bit in `Starts`. Until each block has been swept, only
/// those that are wholly free are handed out.
void unmarkAll();

/// Gives free memory back to the system, but for the `kept` bytes that will be used first.
void release(size_t kept);

} // namespace space

} // namespace ingot::gc

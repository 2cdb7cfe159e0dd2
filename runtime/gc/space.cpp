#include "runtime/gc/space.h"

#include "runtime/abi/failure.h"

#include <array>
#include <sched.h>
#include <sys/mman.h>
#include <utility>

/// The end of the executable's data, from the linker.
extern "C" char end[];

namespace ingot::gc {
namespace {

/// No kernel that we run on has larger pages.
constexpr size_t kPageSize = 64 * kKilobyte;
constexpr size_t kHugePageSize = 2 * kMegabyte;
constexpr size_t kMinGrowth = 2 * kHugePageSize;

/// A block is roomy if it is good for the nursery, and crowded if it is only good for survivors.
constexpr size_t kMostBytesInRoomyBlock = kBlockSize / 8;
constexpr ptrdiff_t kMostCardsInRoomyBlock = 12;
constexpr size_t kMostBytesInCrowdedBlock = kBlockSize - (kBlockSize / 16);

Address heapEnd = kHeapStart;
size_t heapLimit;
size_t oldBytes;
size_t holeBytes;
size_t freeBytes;
bool isReserveOpen;
/// Until the next full collection. One would otherwise ask again for each object that it moves.
bool isGrowthRefused;

/// A set of blocks. It starts as zeros, so it takes no room in the executable.
class Pool {
public:
  void add(Address block) {
    const size_t index = indexOf(block);
    words_[index / 64] |= uint64_t{1} << index % 64;
    noneBefore_ = std::min(noneBefore_, index);
  }
  void remove(Address block) {
    const size_t index = indexOf(block);
    words_[index / 64] &= ~(uint64_t{1} << index % 64);
  }
  void clear() { std::fill_n(words_.begin(), indexOf(heapEnd) / 64, 0); }

  /// Removes the lowest block, or gives 0. Among threads, that of the caller's core comes first.
  Address take() {
    Address block = find(kHeapStart + (noneBefore_ * kBlockSize), heapEnd, true);
    noneBefore_ = indexOf(block);
    if (block == heapEnd)
      return 0;
    if (runtime::hasThreads())
      block = findForOwnCore(block);
    remove(block);
    return block;
  }

  /// The first adjacent members from a block on, cut off at `longest` bytes. If there are none, the
  /// range is empty and at the end of the heap.
  Range nextRun(Address from, size_t longest = kMaxHeapSize) const {
    const Address begin = find(from, heapEnd, true);
    return {begin, find(begin, std::min(begin + longest, heapEnd), false)};
  }

private:
  static size_t indexOf(Address block) { return (block - kHeapStart) / kBlockSize; }

  /// The words of the set are dealt out to the cores in turn. So each core fills the same memory in
  /// every cycle, and need not take it from the cache of another.
  Address findForOwnCore(Address lowest) const {
    const size_t cores = runtime::process.coreCount;
    const size_t first = indexOf(lowest) / 64;
    const size_t distance = (sched_getcpu() + cores - (first % cores)) % cores;
    for (size_t word = first + distance; word < indexOf(heapEnd) / 64; word += cores) {
      if (words_[word] != 0)
        return kHeapStart + (((word * 64) + std::countr_zero(words_[word])) * kBlockSize);
    }
    return lowest;
  }

  Address find(Address from, Address to, bool isMember) const {
    for (size_t index = indexOf(from); index < indexOf(to); index = roundDown(index, 64) + 64) {
      const uint64_t word = isMember ? words_[index / 64] : ~words_[index / 64];
      if (const uint64_t rest = word >> index % 64; rest != 0)
        return std::min(kHeapStart + ((index + std::countr_zero(rest)) * kBlockSize), to);
    }
    return to;
  }

  std::array<uint64_t, kMaxHeapSize / kBlockSize / 64> words_{};
  size_t noneBefore_ = 0;
};

constinit Pool freeBlocks;
constinit Pool roomyBlocks;
constinit Pool crowdedBlocks;

/// Spares a search for a long run from passing the same short ones again.
struct {
  size_t size;
  Address noneBefore;
} lastRunSearch;

bool mapFixed(Range range) {
  void* wanted = at<void>(range.begin);
  void* given = mmap(wanted, range.size(), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
  // An old kernel takes the address as a hint.
  if (given != wanted && given != MAP_FAILED)
    munmap(given, range.size());
  return given == wanted;
}

/// Maps the heap and its tables up to a new end. What was mapped before a failure stays for later.
bool mapUpTo(Address newEnd) {
  struct Mapping {
    Address base;
    size_t heapBytesPerByte;
    size_t mappedSize = 0;
  };
  static constinit std::array mappings = {
      Mapping{kCardTable, kCardSize},
      Mapping{kMarkTable, 8 * kWordSize},
      Mapping{kStartTable, 8 * kWordSize},
      Mapping{kScopeTable, kBlockSize},
      Mapping{kBlockTable, kBlockSize / sizeof(Block)},
      Mapping{0, 1},
  };
  static_assert(kBlockSize % sizeof(Block) == 0);

  for (Mapping& mapping : mappings) {
    const Address begin = mapping.base + (kHeapStart / mapping.heapBytesPerByte);
    const size_t size = roundUp((newEnd - kHeapStart) / mapping.heapBytesPerByte, kPageSize);
    if (size <= mapping.mappedSize)
      continue;
    if (!mapFixed({begin + mapping.mappedSize, begin + size}))
      return false;
    mapping.mappedSize = size;
  }
  return true;
}

bool grow(size_t least) {
  const size_t size = heapEnd - kHeapStart;
  const size_t needed = roundUp(least, kHugePageSize);
  if (needed > heapLimit - size || isGrowthRefused)
    return false;
  size_t growth = roundUp(std::max({needed, kMinGrowth, size / 8}), kHugePageSize);
  growth = std::min(growth, heapLimit - size);
  if (!mapUpTo(heapEnd + growth)) {
    growth = needed;
    if (!mapUpTo(heapEnd + growth)) {
      isGrowthRefused = growth == kHugePageSize;
      return false;
    }
  }

  const Range added = {heapEnd, heapEnd + growth};
  heapEnd = added.end;
  freeBytes += added.size();
  for (Address block = added.begin; block < added.end; block += kBlockSize)
    freeBlocks.add(block);
  // A program that allocates little should not pay for clearing a huge page.
  const Address huge = std::max(added.begin, kHeapStart + kHugePageSize);
  madvise(at<void>(huge), added.end - huge, MADV_HUGEPAGE);
  return true;
}

/// How many unmarked words after a mark of this block suggest a hole: more than its usual object
/// has, but from 3 to 7. Looking only there spares reading the headers of a run of small objects.
unsigned suggestiveGapIn(Address block) {
  size_t count = 0;
  for (const uint64_t marks : Marks::ofBlock(block))
    count += std::popcount(marks);
  return std::clamp<size_t>((blockOf(block).liveBytes / kWordSize / count) + 1, 3, 7);
}

/// Of a card's marks, those that have no other in the next `gap` words of the card.
uint64_t marksBeforeGaps(uint64_t marks, unsigned gap) {
  uint64_t followed = marks >> 1 | marks >> 2;
  followed |= followed >> (gap < 4 ? 1 : 2);
  followed |= followed >> (gap < 4 ? 0 : gap - 4);
  return marks & ~followed;
}

/// The first word whose bit `bitsOf` sets, in a range that ends with its block, or else that end.
Address findFirst(Range range, auto bitsOf) {
  uint64_t wanted = ~uint64_t{0} << (range.begin % kCardSize / kWordSize);
  for (Address card = roundDown(range.begin, kCardSize); card < range.end; card += kCardSize) {
    if (const uint64_t bits = bitsOf(card) & std::exchange(wanted, ~uint64_t{0}); bits != 0)
      return card + (std::countr_zero(bits) * kWordSize);
  }
  return range.end;
}

bool isRoomy(Address block) {
  const auto hasObjects = [](uint64_t marks) { return marks != 0; };
  return blockOf(block).liveBytes <= kMostBytesInRoomyBlock &&
         std::ranges::count_if(Marks::ofBlock(block), hasObjects) <= kMostCardsInRoomyBlock;
}

/// A block that has both old objects and holes, or 0.
Address takeUsedBlock(HoleFinder::Purpose purpose) {
  const HeapTurn turn;
  Address block = purpose == HoleFinder::Purpose::Survivors ? crowdedBlocks.take() : 0;
  if (block != 0)
    holeBytes -= kBlockSize - blockOf(block).liveBytes;
  else if (purpose != HoleFinder::Purpose::Misfits)
    block = roomyBlocks.take();
  if (block != 0)
    oldBytes -= kBlockSize;
  return block;
}

/// Gives 0 if memory has run out.
Address takeFreeBlock() {
  const HeapTurn turn;
  const size_t reserve = isReserveOpen ? 0 : space::reserveSize();
  if (freeBytes <= reserve && !grow(kBlockSize))
    return 0;
  const Address block = freeBlocks.take();
  freeBytes -= kBlockSize;
  blockOf(block).use = Block::Use::Small;
  return block;
}

void freeRun(Range run) {
  for (Address block = run.begin; block < run.end; block += kBlockSize) {
    blockOf(block) = {};
    freeBlocks.add(block);
  }
  freeBytes += run.size();
  lastRunSearch = {};
}

void sweepSmall(Address block) {
  const Block& state = blockOf(block);
  if (state.liveBytes == 0) {
    freeRun({block, block + kBlockSize});
    return;
  }
  oldBytes += kBlockSize;
  if (isRoomy(block)) {
    roomyBlocks.add(block);
  } else if (state.liveBytes <= kMostBytesInCrowdedBlock && !state.isSpent) {
    crowdedBlocks.add(block);
    holeBytes += kBlockSize - state.liveBytes;
  }
}

} // namespace

constinit runtime::Lock heapLock;

Range HoleFinder::next(size_t size) {
  if (const Range hole = search(size); hole.size() != 0)
    return hole;
  if (purpose_ == Purpose::Survivors && !blocks_.isEmpty())
    blockOf(blocks_.back()).isSpent = true;
  // Only one is tried, so that a long object does not use up all the blocks that it cannot fit.
  if (const Address block = takeUsedBlock(purpose_); block != 0) {
    blocks_.push(block);
    unsearched_ = {block, block + kBlockSize};
    if (purpose_ == Purpose::Survivors)
      gap_ = suggestiveGapIn(block);
    if (const Range hole = search(size); hole.size() != 0)
      return hole;
  }
  const Address block = takeFreeBlock();
  if (block == 0)
    return {};
  blocks_.push(block);
  return {block, block + kBlockSize};
}

Range HoleFinder::next(size_t size, Range& rest) {
  unsearched_ = rest;
  const Range hole = next(size);
  rest = unsearched_;
  return hole;
}

void HoleFinder::prefetchBeyond(Address address) {
  if (fetched_ - address > kKilobyte + kCacheLineSize)
    fetched_ = address;
  for (; fetched_ < address + kKilobyte; fetched_ += kCacheLineSize)
    __builtin_prefetch(at<char>(fetched_));
}

Range HoleFinder::search(size_t size) {
  while (unsearched_.size() != 0) {
    Address begin = unsearched_.begin;
    if (Marks::test(begin)) {
      begin = findFirst(
          unsearched_, [this](Address card) { return marksBeforeGaps(Marks::ofCard(card), gap_); });
      begin += begin == unsearched_.end ? 0 : sizeAt(begin);
    }
    const Range hole = {begin, findFirst({begin, unsearched_.end}, Marks::ofCard)};
    unsearched_.begin = hole.end;
    if (purpose_ == Purpose::Survivors)
      prefetchBeyond(hole.end);
    if (hole.size() >= size)
      return hole;
  }
  return {};
}

void HoleFinder::reset() {
  unsearched_ = {};
  blocks_.truncate(0);
}

namespace space {

void start(size_t maxSize) {
  setMaxSize(maxSize);
  // The barrier does not ask whether a slot is in the heap or in the executable.
  if (!mapFixed({kCardTable, roundUp(addressOf(&cardOf(addressOf(::end)) + 1), kPageSize)}))
    runtime::runOutOfMemory();
}

size_t maxSize() {
  return heapLimit;
}

void setMaxSize(size_t size) {
  heapLimit = roundUp(std::clamp(size, extent().size(), kMaxHeapSize), kHugePageSize);
}

Range extent() {
  return {kHeapStart, heapEnd};
}

size_t oldSize() {
  return oldBytes;
}

size_t holeSize() {
  return holeBytes;
}

size_t freeSize() {
  return freeBytes;
}

size_t reserveSize() {
  return extent().size() / 32;
}

void openReserve(bool isOpen) {
  isReserveOpen = isOpen;
}

Address allocateLarge(size_t size) {
  size = roundUp(size, kBlockSize);
  const bool canResume = lastRunSearch.size != 0 && size >= lastRunSearch.size;
  Range run = freeBlocks.nextRun(canResume ? lastRunSearch.noneBefore : kHeapStart, size);
  while (run.size() < size && run.end < heapEnd)
    run = freeBlocks.nextRun(run.end, size);
  if (run.size() < size && !grow(size - run.size()))
    return 0;
  lastRunSearch = {size, run.begin};
  freeBytes -= size;

  const auto count = static_cast<uint32_t>(size / kBlockSize);
  for (uint32_t index = 0; index < count; ++index) {
    const Address block = run.begin + (index * kBlockSize);
    freeBlocks.remove(block);
    blockOf(block) = {.use = Block::Use::LargeTail, .run = index};
  }
  blockOf(run.begin) = {.use = Block::Use::LargeHead, .run = count};
  return run.begin;
}

void sweep(Address block) {
  Block& state = blockOf(block);
  if (state.hasStarts)
    std::ranges::fill(Starts::ofBlock(block), 0);
  state.needsWalk = state.evacuates = state.hasStarts = false;
  scopeOf(block) = Scope::Outside;
  if (state.use == Block::Use::Small)
    sweepSmall(block);
  else if (Marks::test(block))
    oldBytes += state.run * kBlockSize;
  else
    freeRun({block, block + (state.run * kBlockSize)});
}

void unmarkAll() {
  isGrowthRefused = false;
  roomyBlocks.clear();
  crowdedBlocks.clear();
  oldBytes = holeBytes = 0;
  forEachBlock([](Address block) {
    Block& state = blockOf(block);
    if (state.use == Block::Use::Small) {
      std::ranges::copy(Marks::ofBlock(block), Starts::ofBlock(block).begin());
      state.liveBytes = 0;
      state.isSpent = false;
      state.hasStarts = true;
    }
    scopeOf(block) = Scope::Collected;
    std::ranges::fill(Marks::ofBlock(block), 0);
  });
  std::fill(&cardOf(kHeapStart), &cardOf(heapEnd), Card::Clean);
}

void release(size_t kept) {
  for (Range run = freeBlocks.nextRun(kHeapStart); run.size() != 0;
       run = freeBlocks.nextRun(run.end)) {
    const size_t keptHere = std::min(kept, run.size());
    kept -= keptHere;
    const Range pages = {roundUp(run.begin + keptHere, kPageSize), roundDown(run.end, kPageSize)};
    if (pages.begin < pages.end)
      madvise(at<void>(pages.begin), pages.size(), MADV_DONTNEED);
  }
}

} // namespace space

} // namespace ingot::gc

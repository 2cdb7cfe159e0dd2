// When to collect, and the steps of a collection.
//
// A minor collection makes every young survivor old. A full one marks the whole heap again, and
// empties the blocks that have stayed sparse since the one before it. Both run on a stack of their
// own, entered through enter.S, while the world is halted.

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/gc/control.h"
#include "runtime/gc/fixed.h"
#include "runtime/gc/nursery.h"
#include "runtime/gc/roots.h"
#include "runtime/gc/tracer.h"
#include "runtime/gc/verifier.h"
#include "runtime/gc/weak_table.h"
#include "runtime/os/waiting.h"

namespace ingot::gc {
namespace {

namespace world = runtime::world;

constexpr size_t kMinNurserySize = 4 * kMegabyte;
/// The most that a high rate of survival makes of the nursery.
constexpr size_t kMaxAdaptedNurserySize = 32 * kMegabyte;
/// The least that the old space grows between full collections.
constexpr size_t kMinOldGrowth = 16 * kMegabyte;
/// Past this size, the collector spends more time to save memory.
constexpr size_t kLargeHeapSize = 256 * kMegabyte;
/// A block with fewer live bytes is worth emptying.
constexpr size_t kSparse = kBlockSize / 2;
constexpr size_t kSparseInLargeHeap = kBlockSize / 4 * 3;
/// Old garbage is found even if nothing is promoted, once this many times the old space's limit has
/// been allocated.
constexpr size_t kMaxAllocationPerOldByte = 64;

constexpr uint64_t kStressCollectionsPerFull = 8;
/// Each stress collection reads the whole heap and stack. Past this size they come less often, so
/// that the cost of an allocation stays bounded.
constexpr size_t kLargestFullyStressedSize = 512 * kKilobyte;
constexpr size_t kStressedBytesPerAllocation = 256;

/// What a thread costs a minor collection even if it has not run, as so much of a stack would.
constexpr size_t kStackPerThread = kKilobyte;

enum class Collection : uint8_t { Minor, Full, Compacting };

Statistics totals;
size_t stressInterval;
size_t allocationsUntilStress;

size_t adaptedNurserySize = kMinNurserySize;
size_t nurseryLimit;
/// Whether nearly all of the last nursery survived.
bool isNurseryLasting;
/// A full collection is due when the old space passes the one, or what is filled of it the other.
size_t oldLimit = kMinOldGrowth;
size_t filledLimit = kMinOldGrowth;
size_t liveBytes;
uint64_t allocatedAtLastFull;

bool isStressed() {
  return stressInterval != 0;
}

/// Of the threads that have run, which is what a minor collection reads.
size_t stackSize() {
  size_t size = 0;
  world::forEachThread([&](const abi::Thread& each) {
    size += (each.hasRun ? stackSizeOf(each) : 0) + (each.isFirst() ? 0 : kStackPerThread);
  });
  return size;
}

/// Every minor collection reads the stacks and the whole card table, so the nursery grows with both
/// to keep their share of the time constant.
void sizeNursery() {
  // Halting other cores adds to the cost of every collection.
  const size_t cores = 1 + world::helperCount();
  const size_t forAllCores = (adaptedNurserySize + (cores > 1 ? kMinNurserySize : 0)) * cores;
  nurseryLimit = std::max({forAllCores, stackSize(), space::oldSize() / 32});
  nurseryLimit = std::min(nurseryLimit, space::maxSize() / 4);
}

void adaptNursery(size_t survivingBytes) {
  // While little is alive, a full collection costs less than a nursery that outgrows the cache.
  const size_t most = std::clamp(2 * liveBytes, 2 * kMinNurserySize, kMaxAdaptedNurserySize);
  isNurseryLasting = survivingBytes > nursery::size() / 4 * 3;
  if (survivingBytes > nursery::size() / 16)
    adaptedNurserySize = std::min(2 * adaptedNurserySize, most);
  else if (survivingBytes < nursery::size() / 128)
    adaptedNurserySize = std::max(adaptedNurserySize / 2, kMinNurserySize);
}

/// The old space that a full collection aims to stay within: twice the live data, and less for a
/// large heap, where memory matters more than time.
size_t oldBudget() {
  return liveBytes + std::min(liveBytes, std::max(kLargeHeapSize, liveBytes / 3 * 2));
}

size_t filledSize() {
  return space::oldSize() - space::holeSize();
}

/// How much of some memory is copied at once, or added to it for want of room.
size_t shareOf(size_t size) {
  return size / (size > kLargeHeapSize ? 8 : 4);
}

/// What cannot be moved may fill the budget, and the program still needs room.
size_t limitAbove(size_t size) {
  const size_t leastRoom = shareOf(size > kLargeHeapSize ? liveBytes : size);
  return std::max(oldBudget(), size + std::max(leastRoom, kMinOldGrowth));
}

/// Copying a nursery that survives gains nothing, unless it fills holes.
bool shouldEvacuateNursery(Collection collection) {
  return !isNurseryLasting || collection == Collection::Compacting ||
         (collection == Collection::Minor && space::holeSize() > nursery::size() / 2);
}

/// The copies need fresh blocks while the originals still hold theirs, so their size is bounded,
/// and the sparsest blocks go first. A block is as full as the last full collection found it.
void chooseSparseBlocks(size_t allowance) {
  constexpr size_t kStep = kBlockSize / 8;
  size_t densest = space::oldSize() > kLargeHeapSize ? kSparseInLargeHeap : kSparse;
  if (isStressed())
    densest = kBlockSize + kStep;
  for (size_t density = kStep; density <= densest; density += kStep) {
    space::forEachBlock([&](Address address) {
      Block& block = blockOf(address);
      if (block.use == Block::Use::Small && !block.evacuates && !block.needsWalk &&
          block.liveBytes < density && block.liveBytes <= allowance) {
        block.evacuates = true;
        allowance -= block.liveBytes;
      }
    });
  }
}

void sweep(Address block) {
  if (isStressed())
    poisonUnmarked(block);
  space::sweep(block);
}

void collectYoung() {
  const size_t survivingBytes = trace(false);
  WeakTable::updateAll(false);
  runFinalizers(false);
  std::ranges::for_each(nursery::smallBlocks(), sweep);
  std::ranges::for_each(nursery::largeObjects(), sweep);

  adaptNursery(survivingBytes);
  sizeNursery();
  totals.promotedBytes += survivingBytes;
  ++totals.minorCollections;
}

void collectAll(size_t mostCopied) {
  chooseSparseBlocks(mostCopied);
  fixed::holdBlocks();
  space::unmarkAll();
  liveBytes = trace(true);
  fixed::forgetDead();
  WeakTable::updateAll(true);
  runFinalizers(true);
  space::forEachBlock(sweep);

  const size_t oldSize = space::oldSize();
  oldLimit = limitAbove(oldSize) + stackSize();
  filledLimit = limitAbove(filledSize()) + stackSize();
  sizeNursery();
  if (!isStressed()) {
    space::release(oldLimit - oldSize + (2 * nurseryLimit));
    releaseStack(thread.stop.frame);
  }
  allocatedAtLastFull = totals.allocatedBytes;
  ++totals.fullCollections;
}

Collection nextCollection() {
  const bool isFull =
      space::oldSize() > oldLimit || filledSize() > filledLimit ||
      totals.allocatedBytes - allocatedAtLastFull > kMaxAllocationPerOldByte * oldLimit ||
      (isStressed() && collectionCount() % kStressCollectionsPerFull == 0);
  return isFull ? Collection::Full : Collection::Minor;
}

void runCollection(Collection collection) {
  const uint64_t startTime = abi::ingot_steady_nanoseconds();
  world::forEachThread(nursery::leaveHole);
  fixed::stop();
  totals = statistics();
  if (isStressed())
    verifyBarrier();

  if (shouldEvacuateNursery(collection)) {
    for (const Address block : nursery::smallBlocks())
      blockOf(block).evacuates = true;
  }
  if (collection == Collection::Minor)
    collectYoung();
  else if (collection == Collection::Full)
    collectAll(std::max(shareOf(liveBytes), kMinNurserySize));
  else
    collectAll(space::freeSize() / 2);
  nursery::reset();
  wipeStack(thread.stop.frame);

  if (isStressed()) {
    verifyHeap();
    const size_t size = std::max(space::oldSize() + stackSize(), kLargestFullyStressedSize);
    allocationsUntilStress =
        std::max(stressInterval, (size - kLargestFullyStressedSize) / kStressedBytesPerAllocation);
  }
  world::forEachThread([](abi::Thread& each) { each.hasRun = &each == &thread; });
  const uint64_t pause = abi::ingot_steady_nanoseconds() - startTime;
  totals.totalNanoseconds += pause;
  totals.longestNanoseconds = std::max(totals.longestNanoseconds, pause);
}

/// For a heap that cannot grow: collects it, and then compacts it for as long as that helps.
Address allocateAsLastResort(size_t size) {
  runCollection(Collection::Full);
  for (;;) {
    const size_t freeSize = space::freeSize();
    // With less, the program would do little but collect.
    if (freeSize >= 2 * space::reserveSize()) {
      if (const Address object = nursery::allocate(size); object != 0)
        return object;
    }
    space::openReserve(true);
    runCollection(Collection::Compacting);
    space::openReserve(false);
    if (space::freeSize() <= freeSize + (space::reserveSize() / 8))
      runtime::runOutOfMemory();
  }
}

/// Gives 0 if a collection must come first.
Address allocateUnlessDue(size_t size) {
  const HeapTurn turn;
  const bool isNurseryFull =
      !nursery::hasRoom(size) && nursery::size() != 0 && nursery::size() + size > nurseryLimit;
  if (isNurseryFull || allocationsUntilStress == 1)
    return 0;
  allocationsUntilStress -= isStressed() ? 1 : 0;
  return nursery::allocate(size);
}

Address collectAndAllocate(size_t size) {
  runCollection(size == kCollectOnly ? Collection::Full : nextCollection());
  if (size == kCollectOnly)
    return 0;
  const Address object = nursery::allocate(size);
  return object != 0 ? object : allocateAsLastResort(size);
}

void obeyRequests() {
  if (thread.isRequested(abi::kStopRequest)) {
    world::pause();
    wipeStack(thread.stop.frame);
  }
  if (!runtime::holdsAnyLock())
    runtime::endIfRequested();
}

// The thread must not stop once it has its object, which is not yet filled in.
Address allocateOrCollect(size_t size) {
  if (size > space::maxSize())
    runtime::runOutOfMemory();
  for (;; world::pause()) {
    obeyRequests();
    if (size == kPollOnly)
      return 0;
    if (const Address object = size == kCollectOnly ? 0 : allocateUnlessDue(size); object != 0)
      return object;
    if (const world::Halt halt(world::Halt::UnlessBusy{}); halt.isInForce())
      return collectAndAllocate(size);
  }
}

} // namespace

/// Whether registers are wider than the base architecture's, for enter.S.
extern "C" {
bool ingot_has_wide_registers;
}

/// For enter.S, which has made this frame and saved the registers.
extern "C" Address ingot_allocate_on_own_stack(size_t size, Address frame, bool keepsRegisters) {
  using enum abi::Stop::Registers;
  thread.stop = {frame, frame, keepsRegisters ? Mapped : CalleeSaved};
  const Address object = allocateOrCollect(size);
  thread.stop.registers = OnStack;
  if (isStressed() && object != 0) {
    poison({object, object + size});
    nursery::closeBuffer();
  }
  return object;
}

void retireThread() {
  const HeapTurn turn;
  nursery::leaveHole(thread);
}

void start(const Settings& settings) {
#ifdef __x86_64__
  ingot_has_wide_registers = __builtin_cpu_supports("avx");
#endif
  space::start(settings.maxHeapSize);
  allocationsUntilStress = stressInterval = settings.stressInterval;
  sizeNursery();
}

void setMaxHeapSize(size_t size) {
  space::setMaxSize(size);
}

size_t maxHeapSize() {
  return space::maxSize();
}

Statistics statistics() {
  const HeapTurn turn;
  Statistics now = totals;
  now.allocatedBytes += nursery::usedSize();
  now.peakBytes = std::max<uint64_t>(now.peakBytes, space::oldSize() + nursery::size());
  return now;
}

uint64_t collectionCount() {
  return totals.minorCollections + totals.fullCollections;
}

uint64_t fullCollectionCount() {
  return totals.fullCollections;
}

bool isOld(Value value) {
  return !isInHeap(value) || Marks::test(value.address());
}

void collect() {
  ingot_allocate_slowly(kCollectOnly);
}

} // namespace ingot::gc

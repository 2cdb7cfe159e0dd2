#include "runtime/gc/tracer.h"

#include "runtime/gc/conditional_roots.h"
#include "runtime/gc/nursery.h"
#include "runtime/gc/roots.h"
#include "runtime/gc/scanner.h"
#include "runtime/gc/space.h"

#include <cstring>
#include <utility>

namespace ingot::gc {
namespace {

/// Every segment that may be alive, the old ones first.
constinit Buffer<Address> segments;
size_t oldSegmentCount;
size_t youngSegmentBytes;

/// Parts of long vectors, and segments, that are not yet scanned.
constinit Buffer<Range> pendingSlots;
constinit Buffer<const Segment*> pendingFrames;

/// An ephemeron whose key had not been reached, under the address that the key then had. To a minor
/// collection ephemerons are plain slots.
struct Waiting {
  uint64_t key;
  /// Null once it is traced.
  abi::Ephemeron* entry;
};
constinit Buffer<Waiting> waiting;
/// How many of those are in the order of their keys.
size_t sortedCount;
constinit Buffer<abi::Ephemeron*> awakened;
bool isFullTrace;

Range payloadOf(Address object) {
  return {object + kWordSize, object + (kWordSize * (1 + headerAt(object).length()))};
}

/// The object that an ambiguous word points at or into, or 0. An old one may be missed in a minor
/// collection. No object of that block may have moved.
Address findObject(Address word) {
  const Block& block = blockOf(word);
  if (block.needsWalk)
    nursery::walk(roundDown(word, kBlockSize));
  Address object = 0;
  if (block.hasStarts)
    object = Starts::findLast(word);
  else if (block.use == Block::Use::LargeHead || block.use == Block::Use::LargeTail)
    object = largeObjectAt(word);
  return object != 0 && word < object + sizeAt(object) ? object : 0;
}

void postpone(Address object) {
  if (headerAt(object).format() == Format::Frames) {
    segments.push(object);
    pendingFrames.push(at<Segment>(object));
  } else if (headerAt(object).format() == Format::Ephemerons && isFullTrace) {
    const Range slots = payloadOf(object);
    for (Address entry = slots.begin; entry < slots.end; entry += sizeof(abi::Ephemeron))
      waiting.push({at<Value>(entry)->bits, at<abi::Ephemeron>(entry)});
  } else {
    pendingSlots.push(payloadOf(object));
  }
}

[[gnu::noinline]] void pinUnmarked(Address word) {
  if (const Address object = findObject(word); object != 0 && !Marks::test(object))
    markInPlace(object);
}

/// Marks what an ambiguous word may refer to, without moving it.
class Pinner {
public:
  void operator()(Value word) const {
    if (heap_.contains(word.bits) && !Marks::test(word.address()))
      pinUnmarked(word.bits);
  }

private:
  Range heap_ = space::extent();
};

void pin(const Frames& frames) {
  const Pinner pinner;
  pinner({addressOf(frames.older)});
  forEachLiveWord(frames, pinner);
}

void pinFromThread(const abi::Thread& stopped) {
  if (stopped.stop.frame == 0 || (!stopped.hasRun && !isFullTrace))
    return;
  stopped.annex->registers.forEachWord(liveRegistersOf(stopped), Pinner());
  pin(Frames::inPlace(stopped));
}

void finishPending() {
  for (;;) {
    drain();
    while (!leader.unusualObjects.isEmpty())
      postpone(leader.unusualObjects.pop());
    if (pendingFrames.isEmpty() && pendingSlots.isEmpty())
      return;
    while (!pendingFrames.isEmpty())
      pin(Frames::in(*pendingFrames.pop()));
    while (!pendingSlots.isEmpty()) {
      const Range slots = pendingSlots.pop();
      for (Address piece = slots.begin; piece < slots.end; piece += kLongestScan)
        traceSlots({piece, std::min(piece + kLongestScan, slots.end)});
    }
  }
}

/// A number can be made again, so a table keeps it.
bool isKeyAlive(Value key) {
  return !isInHeap(key) || survivorOf(key.address()) != 0 || kNumbers.contains(abi::kindOf(key));
}

void visitAndWake(Value& slot) {
  const std::span sorted = waiting.from(0).first(sortedCount);
  for (Waiting& found : std::ranges::equal_range(sorted, slot.bits, {}, &Waiting::key))
    if (found.entry != nullptr)
      awakened.push(std::exchange(found.entry, nullptr));
  visitRoot(slot);
}

/// Traces as `drain` does, but looks each slot up among the keys that are waited for. So a chain of
/// entries takes one round, whatever their order.
void traceAwakened() {
  while (!awakened.isEmpty() || !leader.workList.isEmpty()) {
    if (leader.workList.isEmpty()) {
      abi::Ephemeron& entry = *awakened.pop();
      visitRoot(entry.key);
      visitAndWake(entry.value);
      continue;
    }
    const Address object = leader.workList.pop().address();
    blockOf(object).liveBytes += sizeAt(object);
    const Format format = isPairAt(object) ? Format::Values : headerAt(object).format();
    if (format == Format::Frames || format == Format::Ephemerons)
      postpone(object);
    else
      forEachSlot(object, space::extent(), visitAndWake);
  }
}

void traceEphemerons() {
  for (bool isFirstRound = true;; isFirstRound = false) {
    size_t kept = 0;
    for (const Waiting each : waiting.from(0)) {
      if (each.entry != nullptr && isKeyAlive(each.entry->key))
        awakened.push(each.entry);
      else if (each.entry != nullptr)
        waiting[kept++] = each;
    }
    waiting.truncate(kept);
    if (awakened.isEmpty())
      break;
    // Most tables have no chains, and need no index.
    sortedCount = isFirstRound ? 0 : kept;
    std::ranges::sort(waiting.from(0).first(sortedCount), {}, &Waiting::key);
    traceAwakened();
    finishPending();
  }
}

void finishEphemerons() {
  for (bool hasMore = true; std::exchange(hasMore, false);) {
    finishPending();
    traceEphemerons();
    ConditionalRoots::forEach([&](auto& roots) { hasMore = hasMore || roots.trace(visitRoot); });
  }
  for (const Waiting dead : waiting)
    dead.entry->key = dead.entry->value = abi::kAbsent;
  waiting.truncate(0);
}

/// Which segments are alive is known only once objects have moved. So every block that any of them
/// points into keeps its objects in place, and those that are reached later pin what they need.
void holdBlocksOfSegments(bool isFull) {
  const size_t first = isFull ? 0 : oldSegmentCount;
  if (!isFull && youngSegmentBytes > nursery::size() / 16) {
    // Reading them would cost more than moving gains.
    for (const Address block : nursery::smallBlocks())
      blockOf(block).evacuates = false;
  } else {
    const Range heap = space::extent();
    for (const Address segment : segments.from(first)) {
      for (const Value word : payloadOf(segment).words()) {
        if (heap.contains(word.bits))
          blockOf(word.bits).evacuates = false;
      }
    }
  }
  segments.truncate(first);
  youngSegmentBytes = 0;
}

/// The first dirty card of some whole ones, or their end.
Address findDirtyCard(Range cards) {
  const Card* first = &cardOf(cards.begin);
  const void* found = std::memchr(first, static_cast<int>(Card::Dirty), cards.size() / kCardSize);
  return found == nullptr ? cards.end : (addressOf(found) - kCardTable) * kCardSize;
}

/// Calls `visitCard` with the part of `range` in each dirty card, while the next is being fetched.
[[gnu::noinline]] void forEachDirtyCard(Range range, void (*visitCard)(Range)) {
  const Address end = roundUp(range.end, kCardSize);
  for (Address card = findDirtyCard({roundDown(range.begin, kCardSize), end}); card < end;) {
    const Address next = findDirtyCard({card + kCardSize, end});
    for (size_t offset = 0; offset < kCardSize; offset += kCacheLineSize)
      __builtin_prefetch(at<char>(next + offset));
    visitCard(Range{std::max(card, range.begin), std::min(card + kCardSize, range.end)});
    card = next;
  }
}

/// Traces from the slots that old objects have in one card of the heap.
void traceCard(Range card) {
  cardOf(card.begin) = Card::Clean;
  const Block& block = blockOf(card.begin);
  if (block.use == Block::Use::Free)
    return;
  const auto traceObject = [&](Address object) {
    forEachSlot(object, card, [](Value& slot) {
      if (isCollected(slot))
        traceSlots({addressOf(&slot), addressOf(&slot + 1)});
    });
  };
  if (block.use != Block::Use::Small) {
    const Address object = largeObjectAt(card.begin);
    if (!Marks::test(object))
      return;
    if (headerAt(object).format() != Format::Values)
      return traceObject(object);
    return traceSlots({card.begin, std::clamp(object + sizeAt(object), card.begin, card.end)});
  }
  if (!Marks::test(card.begin)) {
    if (const Address straddler = Marks::findLast(card.begin, block.liveBytes); straddler != 0)
      traceObject(straddler);
  }
  Marks::forEach(card, traceObject);
}

/// For memory that has only young objects, whose cards need no reading.
void cleanCardsWithin(Range range) {
  const Address first = roundUp(range.begin, kCardSize);
  if (first < range.end)
    std::fill(&cardOf(first), &cardOf(range.end), Card::Clean);
}

void takeNurseryIntoScope() {
  for (const Address block : nursery::smallBlocks())
    scopeOf(block) = Scope::Collected;
  std::ranges::for_each(nursery::holes(), cleanCardsWithin);
  for (const Address object : nursery::largeObjects()) {
    scopeOf(object) = Scope::Collected;
    cleanCardsWithin({object, object + sizeAt(object)});
  }
}

/// The size of the marked objects in a block of small ones, or of a large one if it is marked.
[[gnu::noinline]] size_t markedSizeOf(Address block) {
  if (blockOf(block).use == Block::Use::Small)
    return blockOf(block).liveBytes;
  return Marks::test(block) ? sizeAt(block) : 0;
}

/// Of the blocks that are being collected.
size_t markedSize(bool isFull) {
  size_t size = 0;
  const auto add = [&](Address block) { size += markedSizeOf(block); };
  if (isFull) {
    space::forEachBlock(add);
  } else {
    std::ranges::for_each(nursery::smallBlocks(), add);
    std::ranges::for_each(nursery::largeObjects(), add);
  }
  return size;
}

} // namespace

Segment* allocateSegment(size_t size) {
  const size_t words = ((sizeof(Segment) + size) / kWordSize) - 1;
  auto* segment = allocate<Segment>(Header::sized(Kind::Internal, Format::Frames, words));
  const HeapTurn turn;
  segments.push(addressOf(segment));
  youngSegmentBytes += size;
  return segment;
}

size_t trace(bool isFull) {
  isFullTrace = isFull;
  ConditionalRoots::forEach([=](auto& roots) { roots.start(isFull); });
  const size_t markedBefore = isFull ? 0 : markedSize(false);
  if (!isFull)
    takeNurseryIntoScope();
  holdBlocksOfSegments(isFull);
  startScanning();
  runtime::world::forEachThread(pinFromThread);

  forEachRoot(visitRoot);
  if (isFull)
    traceSlots(staticData());
  else if (staticData().size() != 0)
    forEachDirtyCard(staticData(), traceSlots);
  if (!isFull)
    forEachDirtyCard(space::extent(), traceCard);
  finishEphemerons();
  ConditionalRoots::forEach([](auto& roots) { roots.finish(); });

  oldSegmentCount = segments.size();
  const size_t copied = finishScanning(isFull);
  return isFull ? markedSize(true) : markedSize(false) - markedBefore + copied;
}

} // namespace ingot::gc

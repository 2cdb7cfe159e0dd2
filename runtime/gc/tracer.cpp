#include "runtime/gc/tracer.h"

#include "runtime/gc/conditional_roots.h"
#include "runtime/gc/nursery.h"
#include "runtime/gc/roots.h"

#include <cstring>
#include <utility>

namespace ingot::gc {
namespace {

/// A longer vector is scanned in pieces, so that it cannot flood the work list.
constexpr size_t kLongestScan = 4 * kKilobyte;
constexpr size_t kLongestWordCopy = 128;
constexpr size_t kPrefetchDistance = kKilobyte;

/// Every segment that may be alive, the old ones first.
constinit Buffer<Address> segments;
size_t oldSegmentCount;
size_t youngSegmentBytes;

constinit HoleFinder survivorHoles(HoleFinder::Purpose::Survivors);
/// Objects that are marked and not yet scanned, each with the tag of a pair if it is one.
constinit Buffer<Value> workList;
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

/// The hole that takes the copies, and how far it is filled.
constinit Range survivorHole;
Address nextCopy;
size_t survivingBytes;

constexpr Header kMoved = Header::sized(Kind::Internal, Format::Forwarded, 0);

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

[[gnu::noinline]] void switchSurvivorHole(Range hole) {
  if (const Range filled = {survivorHole.begin, nextCopy}; filled.size() != 0) {
    occupy(filled);
    survivingBytes += filled.size();
  }
  survivorHole = hole;
  nextCopy = hole.begin;
}

[[gnu::noinline]] void postpone(Address object) {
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

// The inner loop. What takes `IsPair` is compiled twice, since a pair needs no look at a header.

template <bool IsPair>
[[gnu::always_inline]] inline size_t sizeOf(Address object) {
  if (IsPair)
    return sizeof(abi::Pair);
  const Header header = headerAt(object);
  if (header.format() == Format::Shaped) [[likely]]
    return kWordSize * (1 + header.slots());
  return header.objectSize();
}

template <bool IsPair>
[[gnu::always_inline]] inline void markAndQueue(Address object) {
  Marks::set(object);
  workList.push({IsPair ? object | static_cast<uint64_t>(Tag::Pair) : object});
}

template <bool IsPair>
[[gnu::always_inline]] inline void markInPlace(Address object) {
  const size_t size = sizeOf<IsPair>(object);
  if (IsPair || blockOf(object).use == Block::Use::Small)
    occupy({object, object + size});
  survivingBytes += size;
  markAndQueue<IsPair>(object);
}

void markAnyInPlace(Address object) {
  if (isPairAt(object))
    markInPlace<true>(object);
  else
    markInPlace<false>(object);
}

/// If there is no memory for a copy the object is marked in place, so a collection cannot fail.
[[gnu::cold, gnu::noinline]] bool makeRoomToCopy(Address object, size_t size) {
  switchSurvivorHole(survivorHoles.next(size));
  if (survivorHole.size() == 0)
    markAnyInPlace(object);
  return survivorHole.size() != 0;
}

/// Gives the address that an unmarked object has from now on.
template <bool IsPair>
[[gnu::always_inline]] inline Address evacuate(Address object) {
  const Header first = headerAt(object);
  if (static_cast<uint8_t>(first.bits) == static_cast<uint8_t>(kMoved.bits))
    return first.length();
  const size_t size = sizeOf<IsPair>(object);
  if (nextCopy + size > survivorHole.end && !makeRoomToCopy(object, size))
    return object;
  const Address copy = nextCopy;
  nextCopy += size;
  if (IsPair || size > kLongestWordCopy) {
    std::memcpy(at<void>(copy), at<void>(object), size);
  } else {
#pragma clang loop vectorize(disable) unroll(disable)
    for (size_t offset = 0; offset < size; offset += kWordSize)
      *at<Value>(copy + offset) = *at<Value>(object + offset);
  }
  at<Value>(object)->bits = kMoved.bits | copy << Header::kLengthShift;
  markAndQueue<IsPair>(copy);
  return copy;
}

template <bool IsPair>
[[gnu::always_inline]] inline void reach(Value& slot, Value value) {
  const Address object = value.address();
  // What an object leads to was mostly allocated just before or after it, but is not reached in an
  // order that the processor can foresee.
  __builtin_prefetch(at<char>(object - kPrefetchDistance));
  __builtin_prefetch(at<char>(object + kPrefetchDistance));
  if (blockOf(object).evacuates)
    slot.bits = evacuate<IsPair>(object) | static_cast<uint64_t>(value.tag());
  else
    markInPlace<IsPair>(object);
}

[[gnu::always_inline]] inline void visit(Value& slot) {
  const Value value = slot;
  if (!isInHeap(value) || Marks::test(value.bits))
    return;
  if (value.tag() == Tag::Pair)
    reach<true>(slot, value);
  else
    reach<false>(slot, value);
}

[[gnu::always_inline]] inline void scan(Address object) {
  const Header header = headerAt(object);
  size_t count = header.slots();
  unsigned rawSlots = header.rawMask();
  if (header.format() != Format::Shaped) {
    if (header.format() == Format::Bytes || header.format() == Format::CodePoints ||
        header.format() == Format::Floats)
      return;
    count = header.length();
    rawSlots = 0;
    if (header.format() != Format::Values || count * kWordSize > kLongestScan) [[unlikely]] {
      postpone(object);
      return;
    }
  }
  for (Value& slot : std::span(at<Value>(object) + 1, count)) {
    if ((rawSlots & 1) == 0)
      visit(slot);
    rawSlots >>= 1;
  }
}

/// Scans until the work list is empty. Going depth first puts a copy close to its parent.
[[gnu::noinline]] void drain() {
  while (!workList.isEmpty()) {
    const Value object = workList.pop();
    if (object.tag() == Tag::Pair) {
      // The car comes off the list first, so a long list of lists takes no room on it.
      visit(object.as<abi::Pair>()->cdr);
      visit(object.as<abi::Pair>()->car);
    } else {
      scan(object.bits);
    }
  }
}

/// For slots that the inner loop does not come to.
[[gnu::noinline]] void visitRoot(Value& slot) {
  visit(slot);
}

[[gnu::noinline]] void pinUnmarked(Address word) {
  if (const Address object = findObject(word); object != 0 && !Marks::test(object))
    markAnyInPlace(object);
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

void traceSlots(Range slots) {
  for (Value& slot : slots.words())
    visit(slot);
  drain();
}

void finishPending() {
  for (;;) {
    drain();
    if (!pendingFrames.isEmpty()) {
      pin(Frames::in(*pendingFrames.pop()));
    } else if (!pendingSlots.isEmpty()) {
      const Range slots = pendingSlots.pop();
      const Address cut = std::min(slots.begin + kLongestScan, slots.end);
      if (cut != slots.end)
        pendingSlots.push({cut, slots.end});
      traceSlots({slots.begin, cut});
    } else {
      return;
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
  while (!awakened.isEmpty() || !workList.isEmpty()) {
    if (workList.isEmpty()) {
      abi::Ephemeron& entry = *awakened.pop();
      visitRoot(entry.key);
      visitAndWake(entry.value);
      continue;
    }
    const Address object = workList.pop().address();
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

/// Calls `visitCard` with the part of `range` in each dirty card.
void forEachDirtyCard(Range range, auto visitCard) {
  const Card* end = &cardOf(roundUp(range.end, kCardSize));
  for (const Card* card = &cardOf(range.begin); card < end; ++card) {
    if (*card == Card::Clean) {
      card = static_cast<const Card*>(std::memchr(card, static_cast<int>(Card::Dirty), end - card));
      if (card == nullptr)
        return;
    }
    const Address begin = (addressOf(card) - kCardTable) * kCardSize;
    visitCard(Range{std::max(begin, range.begin), std::min(begin + kCardSize, range.end)});
  }
}

/// Visits the slots that old objects have in one card of the heap.
void traceCard(Range card) {
  cardOf(card.begin) = Card::Clean;
  const Block::Use use = blockOf(card.begin).use;
  if (use == Block::Use::Free)
    return;
  const auto traceObject = [&](Address object) {
    forEachSlot(object, card, [](Value& slot) {
      if (isInHeap(slot))
        visitRoot(slot);
    });
  };
  if (use != Block::Use::Small) {
    if (const Address object = largeObjectAt(card.begin); Marks::test(object))
      traceObject(object);
    return;
  }
  if (lineOf(card.begin) == Line::Used && !Marks::test(card.begin)) {
    if (const Address straddler = Marks::findLast(card.begin); straddler != 0)
      traceObject(straddler);
  }
  Marks::forEach(card, traceObject);
}

} // namespace

Segment* allocateSegment(size_t size) {
  const size_t words = ((sizeof(Segment) + size) / kWordSize) - 1;
  auto* segment = allocate<Segment>(Header::sized(Kind::Internal, Format::Frames, words));
  segments.push(addressOf(segment));
  youngSegmentBytes += size;
  return segment;
}

size_t trace(const Stop& stop, bool isFull) {
  isFullTrace = isFull;
  ConditionalRoots::forEach([=](auto& roots) { roots.start(isFull); });
  holdBlocksOfSegments(isFull);
  ingot_saved_registers.forEachWord(stop.liveRegisters(), Pinner());
  pin(Frames::inPlace(stop.frame));

  forEachRoot(visitRoot);
  if (isFull)
    traceSlots(staticData());
  else if (staticData().size() != 0)
    forEachDirtyCard(staticData(), traceSlots);
  if (!isFull) {
    forEachDirtyCard(space::extent(), [](Range card) {
      traceCard(card);
      if (!workList.isEmpty())
        drain();
    });
  }
  finishEphemerons();
  ConditionalRoots::forEach([](auto& roots) { roots.finish(); });

  switchSurvivorHole({});
  oldSegmentCount = segments.size();
  if (!isFull) {
    for (const Address block : survivorHoles.blocks())
      space::sweep(block);
  }
  survivorHoles.reset();
  return std::exchange(survivingBytes, 0);
}

} // namespace ingot::gc

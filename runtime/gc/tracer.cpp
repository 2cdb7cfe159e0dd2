#include "runtime/gc/tracer.h"

#include "runtime/gc/nursery.h"
#include "runtime/gc/roots.h"

#include <cstring>
#include <utility>

namespace ingot::gc {
namespace {

/// A longer vector is scanned in pieces, so that it cannot flood the work list.
constexpr size_t kLongestScan = 4 * kKilobyte;
constexpr size_t kLongestWordCopy = 128;

/// Every segment that may be alive, the old ones first.
constinit Buffer<Address> segments;
size_t oldSegmentCount;
size_t youngSegmentBytes;

constinit HoleFinder survivorHoles(HoleFinder::Purpose::Survivors);
/// Objects that are marked and not yet scanned, each with the tag of a pair if it is one.
constinit Buffer<Value> workList;
/// Parts of long vectors, and the words of segments, that are not yet scanned.
constinit Buffer<Range> pendingSlots;
constinit Buffer<Range> pendingFrames;

/// The hole that takes the copies.
constinit Range survivorHole;
size_t survivingBytes;

Range payloadOf(Address object) {
  return {object + kWordSize, object + (kWordSize * (1 + headerAt(object).length()))};
}

bool hasPointers(Header header) {
  return header.format() != Format::Bytes && header.format() != Format::CodePoints;
}

void leaveSurvivorHole(Address filledEnd) {
  if (filledEnd != survivorHole.begin)
    occupy({survivorHole.begin, filledEnd});
  survivingBytes += filledEnd - survivorHole.begin;
  survivorHole = {};
}

[[gnu::noinline]] Range nextSurvivorHole(Address filledEnd, size_t size) {
  leaveSurvivorHole(filledEnd);
  survivorHole = survivorHoles.next(size);
  return survivorHole;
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

/// The state of the inner loop, which each user holds as a local so that it can stay in registers.
class Tracer {
public:
  [[gnu::always_inline]] Tracer() : work_(workList), room_(sharedRoom), marked_(survivingInPlace) {}
  [[gnu::always_inline]] ~Tracer() {
    workList = work_;
    sharedRoom = room_;
    survivingInPlace = marked_;
  }
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  [[gnu::always_inline]] void visit(Value& slot) {
    const Value value = slot;
    if (!isInHeap(value))
      return;
    const Address object = value.address();
    if (Marks::test(object))
      return;
    if (!blockOf(object).evacuates) {
      markInPlace(object, value.tag() == Tag::Pair);
      return;
    }
    const Header first = headerAt(object);
    const bool hasMoved = static_cast<uint8_t>(first.bits) == static_cast<uint8_t>(kMoved.bits);
    Address moved = 0;
    if (hasMoved)
      moved = first.length();
    else if (value.tag() == Tag::Pair)
      moved = evacuate(object, sizeof(abi::Pair), true);
    else
      moved = evacuate(object, first.objectSize(), false);
    slot.bits = moved | static_cast<uint64_t>(value.tag());
  }

  [[gnu::always_inline]] void markInPlace(Address object, bool isPair) {
    const size_t size = isPair ? sizeof(abi::Pair) : headerAt(object).objectSize();
    if (isPair || blockOf(object).use == Block::Use::Small)
      occupy({object, object + size});
    marked_ += size;
    markAndQueue(object, isPair);
  }

  /// Scans until the work list is empty. Going depth first puts a copy close to its parent.
  [[gnu::always_inline]] void drain() {
    while (!work_.isEmpty()) {
      const Value object = work_.pop();
      if (object.tag() == Tag::Pair) {
        // The car comes off the list first, so a long list of lists takes no room on it.
        const std::span<Value, 2> slots(at<Value>(object.address()), 2);
        visit(slots[1]);
        visit(slots[0]);
      } else {
        scan(object.bits);
      }
    }
  }

  /// Ends a trace, and gives the size of what it marked.
  static size_t finish() {
    leaveSurvivorHole(sharedRoom.begin);
    sharedRoom = {};
    return std::exchange(survivingBytes, 0) + std::exchange(survivingInPlace, 0);
  }

private:
  static constexpr Header kMoved = Header::sized(Kind::Internal, Format::Forwarded, 0);

  [[gnu::always_inline]] void markAndQueue(Address object, bool isPair) {
    Marks::set(object);
    if (isPair)
      work_.push({object | static_cast<uint64_t>(Tag::Pair)});
    else if (hasPointers(headerAt(object)))
      work_.push({object});
  }

  /// If there is no memory for a copy the object stays, so a collection needs no reserve.
  [[gnu::always_inline]] Address evacuate(Address object, size_t size, bool isPair) {
    if (size > room_.size()) [[unlikely]] {
      room_ = nextSurvivorHole(room_.begin, size);
      if (room_.size() == 0) {
        markInPlace(object, isPair);
        return object;
      }
    }
    const Address copy = room_.begin;
    room_.begin += size;
    if (isPair || size > kLongestWordCopy) {
      std::memcpy(at<void>(copy), at<void>(object), size);
    } else {
#pragma clang loop vectorize(disable) unroll(disable)
      for (size_t offset = 0; offset < size; offset += kWordSize)
        *at<Value>(copy + offset) = *at<Value>(object + offset);
    }
    at<Value>(object)->bits = kMoved.bits | copy << Header::kLengthShift;
    markAndQueue(copy, isPair);
    return copy;
  }

  [[gnu::always_inline]] void scan(Address object) {
    const Header header = headerAt(object);
    size_t count = header.slots();
    unsigned rawSlots = header.rawMask();
    if (header.format() != Format::Shaped) {
      count = header.length();
      rawSlots = 0;
      if (header.format() == Format::Frames || count * kWordSize > kLongestScan) [[unlikely]] {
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

  [[gnu::noinline]] static void postpone(Address object) {
    if (headerAt(object).format() == Format::Frames) {
      segments.push(object);
      pendingFrames.push(payloadOf(object));
    } else {
      pendingSlots.push(payloadOf(object));
    }
  }

  static inline constinit Range sharedRoom;
  static inline size_t survivingInPlace;

  Buffer<Value> work_;
  /// What is left of the hole that takes the copies.
  Range room_;
  size_t marked_;
};

[[gnu::noinline]] void drain() {
  Tracer().drain();
}

/// Marks what some ambiguous words may refer to, without moving it.
void pin(Range words) {
  const Range heap = space::extent();
  Tracer tracer;
  for (const Value word : words.words()) {
    if (!heap.contains(word.bits) || Marks::test(word.address()))
      continue;
    if (const Address object = findObject(word.bits); object != 0 && !Marks::test(object))
      tracer.markInPlace(object, isPairAt(object));
  }
}

void traceSlots(Range slots) {
  {
    Tracer tracer;
    for (Value& slot : slots.words())
      tracer.visit(slot);
  }
  drain();
}

void finishPending() {
  for (;;) {
    drain();
    if (!pendingFrames.isEmpty()) {
      pin(pendingFrames.pop());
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

/// Calls `visit` with the part of `range` in each dirty card.
void forEachDirtyCard(Range range, auto visit) {
  const Card* end = &cardOf(roundUp(range.end, kCardSize));
  for (const Card* card = &cardOf(range.begin); card < end; ++card) {
    if (*card == Card::Clean) {
      card = static_cast<const Card*>(std::memchr(card, static_cast<int>(Card::Dirty), end - card));
      if (card == nullptr)
        return;
    }
    const Address begin = (addressOf(card) - kCardTable) * kCardSize;
    visit(Range{std::max(begin, range.begin), std::min(begin + kCardSize, range.end)});
  }
}

/// Visits the slots that old objects have in one card of the heap.
void traceCard(Range card) {
  cardOf(card.begin) = Card::Clean;
  const Block::Use use = blockOf(card.begin).use;
  if (use == Block::Use::Free)
    return;
  Tracer tracer;
  const auto scan = [&](Address object) {
    forEachSlot(object, card, [&](Value& slot) { tracer.visit(slot); });
  };
  if (use != Block::Use::Small) {
    if (const Address object = largeObjectAt(card.begin); Marks::test(object))
      scan(object);
    return;
  }
  if (lineOf(card.begin) == Line::Used && !Marks::test(card.begin)) {
    if (const Address straddler = Marks::findLast(card.begin); straddler != 0)
      scan(straddler);
  }
  Marks::forEach(card, scan);
}

} // namespace

Segment* allocateSegment(size_t size) {
  const size_t words = ((sizeof(Segment) + size) / kWordSize) - 1;
  auto* segment = allocate<Segment>(Header::sized(Kind::Internal, Format::Frames, words));
  segments.push(addressOf(segment));
  youngSegmentBytes += size;
  return segment;
}

size_t trace(Range stack, bool isFull) {
  holdBlocksOfSegments(isFull);
  pin(stack);
  pin({addressOf(&savedFrames), addressOf(&savedFrames + 1)});

  {
    Tracer tracer;
    forEachRoot([&](Value& root) { tracer.visit(root); });
  }
  if (staticData().size() != 0)
    forEachDirtyCard(staticData(), traceSlots);
  if (!isFull) {
    forEachDirtyCard(space::extent(), [](Range card) {
      traceCard(card);
      if (!workList.isEmpty())
        drain();
    });
  }
  finishPending();

  const size_t size = Tracer::finish();
  oldSegmentCount = segments.size();
  if (!isFull) {
    for (const Address block : survivorHoles.blocks())
      space::sweep(block);
  }
  survivorHoles.reset();
  return size;
}

} // namespace ingot::gc

// Scanning goes depth first, which puts a copy close to its parent. Most pointers lead to a nearby
// object, which is in the cache or on its way there. One that leads far would make the processor
// wait for memory. So it becomes an errand, which is put off while its object is fetched, and many
// of those waits overlap.
//
// The loop is compiled twice: for a thread that collects alone, and for one of several. `Company`
// has what differs:
//
//   static Worker& self();
//   static bool mark(Address object);          Gives whether it was unmarked until now.
//   static void moveSourceTo(Place block);     Comes before objects are moved out of a block.
//   static void countLive(Block&, size_t);
//   static void noteProgress();                Comes before each object is scanned.
#pragma once

#include "runtime/gc/scanner.h"

#include <cstring>
#include <utility>

namespace ingot::gc {

/// So many errands from roots are gathered before they are run.
inline constexpr size_t kErrandBatch = 256;

/// Its own state is meant to stay in registers.
template <typename Company>
class Scanner {
public:
  /// Traces from an object, unless it is nothing, from the work list and from some slots. Then it
  /// runs the errands, but for those in the delay line, if there are more than `errandsLeft`.
  [[gnu::noinline]] static void scanFrom(Value first, Range roots = {}, size_t errandsLeft = 0) {
    Scanner().run(first, roots, errandsLeft);
  }

  /// Traces from the work list, and all that was put off.
  static void drain() {
    scanFrom(kNothing);
    while (!self().delayedErrands.isEmpty())
      scanFrom(finishErrand(self().delayedErrands.take()));
  }

  /// For a slot for which `isCollected` holds. Keeps its object, and gives it if it must now be
  /// scanned.
  [[gnu::noinline]] static Value reach(Value& slot) {
    const Value value = slot;
    if (!blockOf(value.bits).evacuates)
      return mark(value);
    Company::moveSourceTo(placeOf(value));
    return move(value, slot);
  }

private:
  static constexpr size_t kLongestWordCopy = 128;
  /// After so many pointers in a row that lead to one block, it is taken to be in the cache.
  static constexpr size_t kLongStreak = 4;
  /// The most that is fetched on each side of an errand's object.
  static constexpr size_t kWidestMargin = 2 * kCacheLineSize;
  /// Once this much of a block has been scanned in one go, more of it is fetched ahead.
  static constexpr size_t kLongRun = 6 * kCacheLineSize;
  static constexpr size_t kPrefetchDistance = kKilobyte;

  static constexpr Header kMoved = Header::sized(Kind::Internal, Format::Forwarded, 0);

  [[gnu::always_inline]] static Worker& self() { return Company::self(); }

  /// What an object leads to was mostly allocated just before or after it.
  [[gnu::always_inline]] static void prefetchAround(Address object) {
    __builtin_prefetch(at<char>(object - kPrefetchDistance));
    __builtin_prefetch(at<char>(object + kPrefetchDistance));
  }

  /// Notes a pointer to another block, and gives whether to follow it at once.
  [[gnu::always_inline]] static bool extendsStreak(Value pointer) {
    self().streak =
        std::exchange(self().lastFar, placeOf(pointer)) == placeOf(pointer) ? self().streak + 1 : 0;
    return self().streak >= kLongStreak;
  }

  [[gnu::always_inline]] static size_t sizeOf(Header header) {
    if (header.format() == Format::Shaped) [[likely]]
      return kWordSize * (1 + header.slots());
    return header.objectSize();
  }

  /// Gives the address that an unmarked object has from now on. If there is no memory for a copy,
  /// the object is marked in place, so a collection cannot fail.
  [[gnu::always_inline]] static Address evacuate(Address object, size_t size, bool isPair) {
    const Address copy = self().survivors.allocate(size);
    if (copy == 0) [[unlikely]] {
      Marks::set(object);
      return object;
    }
    if (isPair || size > kLongestWordCopy) {
      std::memcpy(at<void>(copy), at<void>(object), size);
    } else {
#pragma clang loop vectorize(disable) unroll(disable)
      for (size_t offset = 0; offset < size; offset += kWordSize)
        *at<Value>(copy + offset) = *at<Value>(object + offset);
    }
    at<Value>(object)->bits = kMoved.bits | copy << Header::kLengthShift;
    Marks::set(copy);
    return copy;
  }

  // As `reach` does, each of the next four keeps an object, and gives it if it must now be scanned,
  // or else nothing.

  /// For an object in a block that does not evacuate.
  [[gnu::always_inline]] static Value mark(Value value) {
    return Company::mark(value.bits) ? value : kNothing;
  }

  /// For an object in a block that does, and the slot that refers to it.
  [[gnu::always_inline]] static Value move(Value value, Value& slot) {
    const Address object = value.address();
    if (Marks::test(object))
      return kNothing;
    prefetchAround(object);
    const Header first = headerAt(object);
    const bool hasMoved = static_cast<uint8_t>(first.bits) == static_cast<uint8_t>(kMoved.bits);
    Address copy = 0;
    if (hasMoved)
      copy = first.length();
    else if (value.tag() == Tag::Pair)
      copy = evacuate(object, sizeof(abi::Pair), true);
    else
      copy = evacuate(object, sizeOf(first), false);
    const Value moved = {copy | static_cast<uint64_t>(value.tag())};
    slot = moved;
    return hasMoved ? kNothing : moved;
  }

  /// For an errand whose object has been fetched, or for nothing.
  [[gnu::always_inline]] static Value finishErrand(Errand errand) {
    return errand.isPointer() || errand == kNothing ? errand : reach(*at<Value>(errand.bits));
  }

  /// For a slot whose object is unmarked, which is put off if it is far. Marking one that stays in
  /// place needs no look at it, and keeps it from becoming an errand twice.
  [[gnu::always_inline]] static Value reachIfNear(Value& slot) {
    const Value value = slot;
    if (extendsStreak(value))
      return reach(slot);
    if (blockOf(value.bits).evacuates)
      self().errands.push({addressOf(&slot)});
    else if (Company::mark(value.bits))
      self().errands.push(value);
    return kNothing;
  }

  /// Gives an object to scan, or nothing if only the delay line holds errands. What lately followed
  /// from one errand says how much is worth fetching for the next.
  [[gnu::noinline]] static Value runErrands(size_t lastSize) {
    size_t& usualSize = self().usualSize;
    usualSize = ((7 * usualSize) + std::min(lastSize, 2 * kWidestMargin)) / 8;
    const size_t margin =
        std::min(roundDown(usualSize + (kCacheLineSize / 2), kCacheLineSize), kWidestMargin);
    while (!self().errands.isEmpty()) {
      const Errand errand = self().errands.pop();
      const Address object = errand.isPointer() ? errand.bits : at<Value>(errand.bits)->bits;
      __builtin_prefetch(&Marks::ofCard(object));
      __builtin_prefetch(&blockOf(object));
      for (size_t offset = 0; offset <= 2 * margin; offset += kCacheLineSize)
        __builtin_prefetch(at<char>(object - margin + offset));
      if (const Value found = finishErrand(self().delayedErrands.add(errand)); found != kNothing)
        return found;
    }
    return kNothing;
  }

  /// For a slot of a shaped object.
  static bool isRaw(const Value& slot, Address object) {
    const size_t index = &slot - at<Value>(object) - 1;
    return index < kMaxRawSlots && (headerAt(object).rawMask() >> index & 1) != 0;
  }

  [[gnu::always_inline]] void run(Value first, Range roots, size_t errandsLeft) {
    for (next_ = first;;) {
      Value object = std::exchange(next_, kNothing);
      if (object == kNothing && !self().workList.isEmpty())
        object = self().workList.pop();
      if (object == kNothing)
        object = takeRoots(roots);
      if (object == kNothing && self().errands.size() > errandsLeft) {
        errandsLeft = 0;
        object = runErrands(scannedBytes_);
      }
      if (object == kNothing)
        break;
      Company::noteProgress();
      if (scannedBytes_ > kLongRun)
        prefetchAround(object.bits);
      if (placeOf(object) != home_)
        enterBlockOf(object);
      if (object.tag() == Tag::Pair)
        scanPair(*object.as<abi::Pair>());
      else
        scanObject(object.address());
    }
    leaveBlock();
  }

  /// Goes as far as one root that gives an object to scan, so that all that is near that is copied
  /// to one place.
  [[gnu::always_inline]] Value takeRoots(Range& roots) const {
    while (roots.size() != 0) {
      Value& slot = *at<Value>(std::exchange(roots.begin, roots.begin + kWordSize));
      if (!isCollected(slot))
        continue;
      Value found = kNothing;
      if (placeOf(slot) == home_)
        found = mark(slot);
      else if (extendsStreak(slot))
        found = reach(slot);
      else
        self().errands.push({addressOf(&slot)});
      if (found != kNothing)
        return found;
    }
    return kNothing;
  }

  [[gnu::always_inline]] void enterBlockOf(Value object) {
    leaveBlock();
    block_ = &blockOf(object.bits);
    home_ = block_->evacuates ? Place::Nowhere : placeOf(object);
  }

  [[gnu::always_inline]] void leaveBlock() {
    if (block_ != nullptr)
      Company::countLive(*block_, std::exchange(scannedBytes_, 0));
  }

  [[gnu::always_inline]] void scanPair(abi::Pair& pair) {
    const auto [car, cdr] = pair;
    scannedBytes_ += sizeof pair;
    // The car is scanned first, so a long list of lists takes no room on the work list.
    if (cdr.isPointer())
      visit(cdr, pair.cdr);
    if (car.isPointer())
      visit(car, pair.car);
  }

  [[gnu::always_inline]] void scanObject(Address object) {
    const Header header = headerAt(object);
    size_t count = header.slots();
    bool hasRawSlots = header.rawMask() != 0;
    if (header.format() == Format::Shaped) [[likely]] {
      scannedBytes_ += kWordSize * (1 + count);
    } else {
      scannedBytes_ += header.objectSize();
      if (header.format() == Format::Bytes || header.format() == Format::CodePoints ||
          header.format() == Format::Floats || header.format() == Format::Words)
        return;
      count = header.length();
      hasRawSlots = false;
      if (header.format() != Format::Values || count * kWordSize > kLongestScan) [[unlikely]] {
        self().unusualObjects.push(object);
        return;
      }
    }
    for (Value& slot : std::span(at<Value>(object) + 1, count)) {
      if (slot.isPointer() && (!hasRawSlots || !isRaw(slot, object)))
        visit(slot, slot);
    }
  }

  [[gnu::always_inline]] void visit(Value pointer, Value& slot) {
    Value found = kNothing;
    if (placeOf(pointer) == home_)
      found = mark(pointer);
    else if (placeOf(pointer) == self().lastSource)
      found = move(pointer, slot);
    else if (isCollected(pointer) && !Marks::test(pointer.bits))
      found = reachIfNear(slot);
    if (found == kNothing)
      return;
    if (next_ != kNothing)
      self().workList.push(next_);
    next_ = found;
  }

  /// The top of the work list, or nothing.
  Value next_ = kNothing;
  /// The block of the object that is being scanned, and the bytes that are yet to count in it.
  Block* block_ = nullptr;
  size_t scannedBytes_ = 0;
  /// That block, unless it evacuates.
  Place home_ = Place::Nowhere;
};

} // namespace ingot::gc

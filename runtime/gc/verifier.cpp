#include "runtime/gc/verifier.h"

#include "runtime/abi/failure.h"
#include "runtime/gc/roots.h"
#include "runtime/gc/space.h"

namespace ingot::gc {
namespace {

constexpr Value kPoison = {0xdead'dead'dead'dea3};

void require(bool holds, const char* otherwise, const Value& slot) {
  if (!holds)
    runtime::reportInternalError(otherwise, addressOf(&slot));
}

/// Calls `visit` with each slot whose writes need the barrier.
void forEachOldSlot(auto visit) {
  space::forEachBlock([&](Address block) {
    Marks::forEach({block, block + kBlockSize},
                   [&](Address object) { forEachSlot(object, space::extent(), visit); });
  });
  for (const Value& word : staticData().words()) {
    if (word.tag() != Tag::Header)
      visit(word);
  }
}

/// A slot of a static object can be one too, and then needs no barrier.
bool isRoot(const Value& slot) {
  const std::span roots = registeredRoots.from(0);
  return std::ranges::find(roots, &slot) != roots.end();
}

void verifySlot(const Value& slot) {
  require(slot != kPoison, "a slot holds freed or uninitialised memory", slot);
  require(slot.tag() != Tag::Header, "a slot holds a header", slot);
  if (!isInHeap(slot))
    return;
  const Address object = slot.address();
  require(space::extent().contains(object) && Marks::test(object), "a slot holds no object", slot);
  const Tag tag = isPairAt(object) ? Tag::Pair : abi::tagOf(headerAt(object).kind());
  require(slot.tag() == (tag == Tag::Float ? Tag::Object : tag), "a slot has the wrong tag", slot);
}

void verifyBlock(Address block) {
  if (blockOf(block).use != Block::Use::Small)
    return;
  const Value& first = *at<Value>(block);
  Address end = block;
  size_t size = 0;
  Marks::forEach({block, block + kBlockSize}, [&](Address object) {
    require(object >= end, "two objects overlap", *at<Value>(object));
    size += sizeAt(object);
    end = object + sizeAt(object);
  });
  require(size == blockOf(block).liveBytes, "a block's live bytes are miscounted", first);
  require(scopeOf(block) == Scope::Outside, "a block was not swept", first);
}

} // namespace

void verifyBarrier() {
  forEachOldSlot([](const Value& slot) {
    if (!isOld(slot) && cardOf(addressOf(&slot)) != Card::Dirty)
      require(isRoot(slot), "a store missed the write barrier", slot);
  });
}

void verifyHeap() {
  space::forEachBlock(verifyBlock);
  forEachRoot(verifySlot);
  forEachOldSlot(verifySlot);
}

void poison(Range range) {
  std::ranges::fill(range.words(), kPoison);
}

void poisonUnmarked(Address block) {
  if (blockOf(block).use == Block::Use::LargeHead) {
    if (!Marks::test(block))
      poison({block, block + sizeAt(block)});
    return;
  }
  Address gap = block;
  Marks::forEach({block, block + kBlockSize}, [&](Address object) {
    poison({gap, object});
    gap = object + sizeAt(object);
  });
  poison({gap, block + kBlockSize});
}

} // namespace ingot::gc

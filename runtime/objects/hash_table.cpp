#include "runtime/objects/hash_table.h"

#include "runtime/abi/failure.h"
#include "runtime/gc/space.h"

#include <algorithm>
#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

constexpr size_t kEntryWords = sizeof(Entry) / abi::kWordSize;
constexpr size_t kLeastCapacity = 4;
/// Deleting compacts the entries when fewer than one in this many are left.
constexpr size_t kSparseness = 8;

Value fixnumOf(uint64_t count) {
  return Value::fixnum(static_cast<int64_t>(count));
}

/// Dead entries make a weak table larger, which makes full collections rarer. So a table that is
/// large enough to repay one has it before it grows.
bool isMuchOfTheHeap(size_t bytes) {
  return bytes >= kMegabyte && bytes >= gc::space::oldSize() / 8;
}

} // namespace

void HashTable::add(Value key, Hash hash, Value value, PackedKey packed) {
  const size_t capacity = dict_.entries.as<Storage>()->length() / kEntryWords;
  if (packed != PackedKey::None && !hasPackedKeys())
    gc::store(dict_.packedKeys, makePackedKeys(capacity));
  if (entries().size() == capacity) {
    if (isWeak() && isMuchOfTheHeap(entries().size_bytes())) {
      gc::collect();
      dropLostEntries();
    }
    rebuild();
  }
  size_t index = entries().size();
  dict_.used = fixnumOf(index + 1);
  dict_.length = fixnumOf(length() + 1);
  Entry& entry = entries()[index];
  gc::store(entry.key, key);
  gc::store(entry.value, value);
  entry.hash = hash.bits;
  entry.hashCanChange = hash.canChange() ? 1 : 0;
  if (hasPackedKeys())
    dict_.packedKeys.as<PackedKeys>()->items()[index] = packed;
  push(index);
}

void HashTable::remove(Entry& entry) {
  auto link = static_cast<Link>(&entry - entries().data() + 1);
  if (Link& first = bucketOf(entry.hash); first == link) {
    first = entry.next;
  } else {
    Entry* previous = &entries()[first - 1];
    while (previous->next != link)
      previous = &entries()[previous->next - 1];
    previous->next = entry.next;
  }
  entry.key = entry.value = abi::kAbsent;
  dict_.length = fixnumOf(length() - 1);
  trimDeleted();
  if (entries().size() > kSparseness * (length() + 1))
    rebuild();
}

void HashTable::trimDeleted() {
  while (!entries().empty() && entries().back().isDeleted())
    dict_.used = fixnumOf(entries().size() - 1);
  dict_.firstYoung = fixnumOf(std::min<size_t>(dict_.firstYoung.asFixnum(), entries().size()));
}

void HashTable::setWeak(bool isWeak) {
  dict_.weakSince = fixnumOf(isWeak ? 1 : 0);
  rebuild();
}

void HashTable::dropLostEntries() {
  const Value now = fixnumOf(gc::fullCollectionCount() + 1);
  if (!isWeak() || dict_.weakSince == now)
    return;
  dict_.weakSince = now;
  Buckets* buckets = dict_.buckets.as<Buckets>();
  std::fill_n(buckets->items(), buckets->length() / sizeof(Link), 0);
  trimDeleted();
  size_t count = 0;
  for (size_t index = 0; index < entries().size(); ++index) {
    if (!entries()[index].isDeleted()) {
      push(index);
      ++count;
    }
  }
  dict_.length = fixnumOf(count);
}

void HashTable::rebuild() {
  // There are as many buckets.
  size_t capacity = std::bit_ceil(std::max(length() + (length() / 2), kLeastCapacity));
  if (capacity >= size_t{1} << kLinkBits)
    runOutOfMemory();
  auto* buckets = gc::allocate<Buckets>(
      abi::Header::sized(Kind::Internal, abi::Format::Bytes, capacity * sizeof(Link)));
  std::fill_n(buckets->items(), capacity, 0);
  const Value packedKeys = hasPackedKeys() ? makePackedKeys(capacity) : abi::kAbsent;
  // It comes last, and so is filled with no barrier.
  Value storage = makeStorage(capacity * kEntryWords);
  if (isWeak())
    storage.as<Storage>()->header =
        abi::Header::sized(Kind::Internal, abi::Format::Ephemerons, capacity * kEntryWords);
  // Those allocations may have cost a weak table some entries.
  if (hasPackedKeys())
    movePackedKeysTo(packedKeys);
  Entry* end = std::ranges::remove_copy_if(entries(), entriesIn(storage), &Entry::isDeleted).out;
  dict_.length = fixnumOf(end - entriesIn(storage));

  gc::store(dict_.buckets, Value::pointer(buckets, Buckets::kTag));
  gc::store(dict_.entries, storage);
  dict_.used = dict_.length;
  dict_.firstYoung = fixnumOf(0);
  for (size_t index = 0; index < length(); ++index)
    push(index);
}

Value HashTable::makePackedKeys(size_t capacity) {
  auto* array = gc::allocate<PackedKeys>(
      abi::Header::sized(Kind::Internal, abi::Format::Bytes, capacity * sizeof(PackedKey)));
  std::fill_n(array->items(), capacity, PackedKey::None);
  return Value::pointer(array, PackedKeys::kTag);
}

void HashTable::movePackedKeysTo(Value array) {
  PackedKey* next = array.as<PackedKeys>()->items();
  for (size_t index = 0; index < entries().size(); ++index) {
    if (!entries()[index].isDeleted())
      *next++ = dict_.packedKeys.as<PackedKeys>()->items()[index];
  }
  gc::store(dict_.packedKeys, array);
}

void HashTable::push(size_t index) {
  Entry& entry = entries()[index];
  entry.next = std::exchange(bucketOf(entry.hash), index + 1);
}

bool HashTable::isSettled(Value dict) {
  return abi::shared(dict.as<Dict>()->collections.bits).load(std::memory_order_acquire) ==
         fixnumOf(gc::collectionCount()).bits;
}

void HashTable::followMovedKeys(HashFunction hashOf) {
  const Value collections = fixnumOf(gc::collectionCount());
  if (dict_.collections == collections)
    return;
  Value fullCollections = fixnumOf(gc::fullCollectionCount());
  bool oldKeysStayed = std::exchange(dict_.fullCollections, fullCollections) == fullCollections;
  rehashFrom(oldKeysStayed ? dict_.firstYoung.asFixnum() : 0, hashOf);
  gc::publish(dict_.collections, collections);
}

void HashTable::rehashFrom(size_t first, HashFunction hashOf) {
  std::span<Entry> all = entries();
  while (first < all.size() && all[first].hashCanChange == 0)
    ++first;
  for (size_t index = all.size(); index-- > first;) {
    if (!all[index].isDeleted())
      bucketOf(all[index].hash) = all[index].next;
  }
  size_t firstYoung = all.size();
  for (size_t index = first; index < all.size(); ++index) {
    Entry& entry = all[index];
    if (entry.isDeleted())
      continue;
    if (entry.hashCanChange != 0) {
      const Hash hash = hashOf(entry.key);
      entry.hash = hash.bits;
      if (!gc::isOld(hash.mover))
        firstYoung = std::min(firstYoung, index);
    }
    push(index);
  }
  dict_.firstYoung = fixnumOf(firstYoung);
}

} // namespace ingot::runtime

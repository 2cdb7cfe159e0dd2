// Hash maps in insertion order: an array of entries, chained from an array of buckets.
//
// A key that compares by identity is hashed by its address, which a collection may change. Young
// keys can only be in the entries added lately, and every chain runs from newer entries to older
// ones. So after a minor collection it is enough to pop those entries off their chains and push
// them again. That is put off until such a key is next looked up.
#include "runtime/abi/primitives.h"
#include "runtime/abi/program.h"
#include "runtime/builtins/collections.h"
#include "runtime/builtins/failure.h"
#include "runtime/builtins/strings.h"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

/// An entry's index plus one, or 0 at the end of a chain.
using Link = uint32_t;
using Buckets = abi::Array<Link>;

constexpr unsigned kLinkBits = 30;
constexpr unsigned kHashBits = 64 - kLinkBits - abi::kTagBits;
constexpr size_t kLeastCapacity = 4;
/// Deleting compacts the entries when fewer than one in this many are left.
constexpr size_t kSparseness = 8;

struct Entry {
  /// Absent once deleted.
  Value key;
  Value value;
  /// Zero, so that the collector takes this word for a fixnum.
  uint64_t tag : abi::kTagBits;
  uint64_t next : kLinkBits;
  uint64_t hash : kHashBits;

  bool isDeleted() const { return key == abi::kAbsent; }
};
constexpr size_t kEntryWords = sizeof(Entry) / abi::kWordSize;

Value fixnumOf(uint64_t count) {
  return Value::fixnum(static_cast<int64_t>(count));
}

bool isHashedByAddress(Value key) {
  return key.isPointer() && !abi::isObject(key, Kind::String) && !abi::isObject(key, Kind::Float);
}

uint32_t hashOf(Value key) {
  uint64_t bits = key.bits;
  if (abi::isObject(key, Kind::String))
    bits = std::hash<std::string_view>()(viewString(key));
  else if (key.tag() == abi::Tag::Float)
    bits = std::bit_cast<uint64_t>(key.asSelfTagged() + 0.0); // Makes -0 into 0.
  else if (abi::isObject(key, Kind::Float))
    bits = std::bit_cast<uint64_t>(key.as<abi::BoxedFloat>()->number);

  constexpr uint64_t kGoldenRatio = 0x9e37'79b9'7f4a'7c15;
  return ((bits ^ (bits >> 32)) * kGoldenRatio) >> (64 - kHashBits);
}

/// A view of a dict, which keeps it in place.
class Table {
public:
  explicit Table(Value dict) : dict_(*dict.as<Dict>()) {}

  std::span<Entry> entries() const {
    return {reinterpret_cast<Entry*>(dict_.entries.as<Storage>()->items()),
            static_cast<size_t>(dict_.used.asFixnum())};
  }

  Entry* find(Value key, uint32_t hash) {
    if (length() == 0)
      return nullptr;
    if (isHashedByAddress(key))
      followMovedKeys();
    for (Link link = bucketOf(hash); link != 0;) {
      Entry& entry = entries()[link - 1];
      if (entry.hash == hash && abi::ingot_equal(entry.key, key))
        return &entry;
      link = entry.next;
    }
    return nullptr;
  }

  void add(Value key, uint32_t hash, Value value) {
    if (entries().size() == capacity())
      rebuild();
    size_t index = entries().size();
    dict_.used = fixnumOf(index + 1);
    dict_.length = fixnumOf(length() + 1);
    Entry& entry = entries()[index];
    gc::store(entry.key, key);
    gc::store(entry.value, value);
    entry.hash = hash;
    push(index);
  }

  void remove(Entry& entry) {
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
    if (entries().size() > kSparseness * (length() + 1))
      rebuild();
  }

private:
  size_t length() const { return dict_.length.asFixnum(); }
  /// A power of two, or 0. There are as many buckets.
  size_t capacity() const { return dict_.entries.as<Storage>()->length() / kEntryWords; }

  Link& bucketOf(uint32_t hash) const {
    Buckets* buckets = dict_.buckets.as<Buckets>();
    return buckets->items()[hash & (buckets->length() / sizeof(Link) - 1)];
  }

  void push(size_t index) {
    Entry& entry = entries()[index];
    entry.next = std::exchange(bucketOf(entry.hash), index + 1);
  }

  void followMovedKeys() {
    Value collections = fixnumOf(gc::collectionCount());
    if (std::exchange(dict_.collections, collections) == collections)
      return;
    Value fullCollections = fixnumOf(gc::fullCollectionCount());
    bool oldKeysStayed = std::exchange(dict_.fullCollections, fullCollections) == fullCollections;
    rehashFrom(oldKeysStayed ? dict_.firstYoung.asFixnum() : 0);
  }

  void rehashFrom(size_t first) {
    std::span<Entry> all = entries();
    for (size_t index = all.size(); index-- > first;) {
      if (!all[index].isDeleted())
        bucketOf(all[index].hash) = all[index].next;
    }
    size_t firstYoung = all.size();
    for (size_t index = first; index < all.size(); ++index) {
      Entry& entry = all[index];
      if (entry.isDeleted())
        continue;
      if (isHashedByAddress(entry.key)) {
        entry.hash = hashOf(entry.key);
        if (!gc::isOld(entry.key))
          firstYoung = std::min(firstYoung, index);
      }
      push(index);
    }
    dict_.firstYoung = fixnumOf(firstYoung);
  }

  /// Drops the deleted entries, and leaves room for at least half as many again as there are.
  void rebuild() {
    size_t newCapacity = std::bit_ceil(std::max(length() + (length() / 2), kLeastCapacity));
    if (newCapacity >= size_t{1} << kLinkBits)
      die(ingot_program.outOfMemory);
    auto* buckets = gc::allocate<Buckets>(
        abi::Header::sized(Kind::Internal, abi::Format::Bytes, newCapacity * sizeof(Link)));
    std::fill_n(buckets->items(), newCapacity, 0);
    Value storage = makeStorage(newCapacity * kEntryWords);
    std::ranges::remove_copy_if(entries(), reinterpret_cast<Entry*>(storage.as<Storage>()->items()),
                                &Entry::isDeleted);

    gc::store(dict_.buckets, Value::pointer(buckets, Buckets::kTag));
    gc::store(dict_.entries, storage);
    dict_.used = dict_.length;
    dict_.firstYoung = fixnumOf(0);
    for (size_t index = 0; index < length(); ++index)
      push(index);
  }

  Dict& dict_;
};

} // namespace

extern "C" {

Value ingot_dict_new() {
  auto* dict = gc::allocate<Dict>(Dict::kHeader);
  *dict = {.header = Dict::kHeader, .entries = emptyStorage(), .buckets = abi::kAbsent};
  return Value::pointer(dict, Dict::kTag);
}

Value ingot_dict_get(Value dict, Value key) {
  const Entry* entry = Table(dict).find(key, hashOf(key));
  return entry != nullptr ? entry->value : abi::kAbsent;
}

void ingot_dict_set(Value dict, Value key, Value value) {
  Table table(dict);
  uint32_t hash = hashOf(key);
  if (Entry* entry = table.find(key, hash))
    gc::store(entry->value, value);
  else
    table.add(key, hash, value);
}

void ingot_dict_delete(Value dict, Value key) {
  Table table(dict);
  if (Entry* entry = table.find(key, hashOf(key)))
    table.remove(*entry);
}

Value ingot_dict_keys(Value dict) {
  Value keys = abi::ingot_list_new();
  Value length = dict.as<Dict>()->length;
  Value storage = makeStorage(length.asFixnum());
  Value* next = storage.as<Storage>()->items();
  for (const Entry& entry : Table(dict).entries()) {
    if (!entry.isDeleted())
      *next++ = entry.key;
  }
  gc::store(keys.as<List>()->storage, storage);
  keys.as<List>()->length = length;
  return keys;
}

} // extern "C"

} // namespace ingot::runtime

// The hash table behind every dict: an array of entries in insertion order, chained from an array
// of buckets. Its users decide how keys are hashed and compared.
//
// A key that compares by identity is hashed by its address, which a collection may change. Young
// keys can only be in the entries added lately, and every chain runs from newer entries to older
// ones. So after a minor collection it is enough to pop those entries off their chains and push
// them again. That is put off until such a key is next looked up.
//
// The entries of a weak table are ephemerons. One that the collector has emptied looks deleted, but
// is still counted and on its chain, until the table is next used.
//
// Comparing with a stored key costs a cache miss or several. So a key whose contents fit in a word
// may be *packed*: an array beside the entries holds that word, and the key itself is not read.
#pragma once

#include "runtime/gc/layout.h"
#include "runtime/objects/collections.h"

#include <span>

namespace ingot::runtime {

/// An entry's index plus one, or 0 at the end of a chain.
using Link = uint32_t;

inline constexpr unsigned kLinkBits = 30;
inline constexpr unsigned kHashBits = 30;

/// The same for keys that match, and different for any two that do not.
enum class PackedKey : uint64_t { None };

struct Hash {
  /// Any word will do: it is scrambled here.
  explicit Hash(uint64_t word, abi::Value mover = abi::kAbsent)
      : bits(((word ^ (word >> 32)) * gc::kGoldenRatio) >> (64 - kHashBits)), mover(mover) {}

  bool canChange() const { return mover != abi::kAbsent; }

  uint32_t bits;
  /// An object whose address went into the hash, and a young one if any did. Otherwise absent.
  abi::Value mover;
};

struct Entry {
  /// Absent once deleted.
  abi::Value key;
  abi::Value value;
  /// Zero, so that the collector takes this word for a fixnum.
  uint64_t tag : abi::kTagBits;
  uint64_t hashCanChange : 1;
  uint64_t next : kLinkBits;
  uint64_t hash : kHashBits;

  bool isDeleted() const { return key == abi::kAbsent; }
};

static_assert(sizeof(Entry) == sizeof(abi::Ephemeron));

inline Entry* entriesIn(abi::Value storage) {
  return reinterpret_cast<Entry*>(storage.as<Storage>()->items());
}

/// A view of a dict, which keeps it in place.
class HashTable {
public:
  using HashFunction = Hash (*)(abi::Value key);

  explicit HashTable(abi::Value dict) : dict_(*dict.as<Dict>()) {
    if (isWeak()) [[unlikely]]
      dropLostEntries();
  }

  /// The last is not a deleted one.
  std::span<Entry> entries() const {
    return {entriesIn(dict_.entries), static_cast<size_t>(dict_.used.asFixnum())};
  }

  /// The newest entry with this hash that `matches`, or null.
  Entry* find(Hash hash, HashFunction hashOf, auto matches) {
    if (length() == 0)
      return nullptr;
    if (hash.canChange())
      followMovedKeys(hashOf);
    for (Link link = bucketOf(hash.bits); link != 0;) {
      Entry& entry = entries()[link - 1];
      if (entry.hash == hash.bits && matches(entry))
        return &entry;
      link = entry.next;
    }
    return nullptr;
  }

  /// The entry that was added with this packed key, or null.
  Entry* find(Hash hash, PackedKey packed) const {
    if (!hasPackedKeys())
      return nullptr;
    for (Link link = bucketOf(hash.bits); link != 0; link = entries()[link - 1].next) {
      if (dict_.packedKeys.as<PackedKeys>()->items()[link - 1] == packed)
        return &entries()[link - 1];
    }
    return nullptr;
  }

  void add(abi::Value key, Hash hash, abi::Value value, PackedKey packed = PackedKey::None);
  void remove(Entry& entry);
  /// Drops the deleted entries, and leaves room for at least half as many again as there are. It
  /// only reads the old arrays.
  void rebuild();

  /// Whether a search would change nothing, as it will not until the next collection.
  static bool isSettled(abi::Value dict);
  /// Makes it so.
  void followMovedKeys(HashFunction hashOf);

  void setWeak(bool isWeak);
  /// It does not allocate.
  void dropLostEntries();

private:
  using Buckets = abi::Array<Link>;
  using PackedKeys = abi::Array<PackedKey>;

  bool hasPackedKeys() const { return dict_.packedKeys.isPointer(); }
  bool isWeak() const { return dict_.weakSince != abi::Value::fixnum(0); }
  size_t length() const { return dict_.length.asFixnum(); }

  Link& bucketOf(uint32_t hash) const {
    Buckets* buckets = dict_.buckets.as<Buckets>();
    return buckets->items()[hash & (buckets->length() / sizeof(Link) - 1)];
  }

  static abi::Value makePackedKeys(size_t capacity);
  void movePackedKeysTo(abi::Value array);
  void push(size_t index);
  void trimDeleted();
  void rehashFrom(size_t first, HashFunction hashOf);

  Dict& dict_;
};

} // namespace ingot::runtime

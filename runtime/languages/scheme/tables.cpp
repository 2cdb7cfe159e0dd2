// Dicts whose keys match as by Eqv, as by Isomorphic, or as their user says.
#include "runtime/abi/primitives.h"
#include "runtime/languages/scheme/boxes.h"
#include "runtime/languages/scheme/equivalence.h"
#include "runtime/languages/scheme/packed_keys.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/byte_hash.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/hash_table.h"
#include "runtime/objects/item_reader.h"

#include <functional>
#include <optional>

namespace ingot::runtime {
namespace {

using abi::Tag;
using abi::Value;

/// A program can see a hash that ignores addresses, so that one keeps to its slower formula.
enum class Addresses : uint8_t { Used, Ignored };

/// Whether a value is equivalent to no other, and is not an object.
bool isPlain(Value value) {
  return value.isFixnum() || value.tag() == Tag::Immediate;
}

uint64_t mixed(uint64_t word, uint64_t part) {
  return (std::rotl(word, 23) ^ part) * gc::kGoldenRatio;
}

std::string_view bytesOfText(Value text) {
  const std::u32string_view codePoints = codePointsOf(text);
  return {reinterpret_cast<const char*>(codePoints.data()), codePoints.size() * sizeof(char32_t)};
}

/// Hashes a value as it unfolds, so that isomorphic ones agree. It stops after a fixed number of
/// parts, since the value may be cyclic.
template <Addresses Identity>
class Hasher {
public:
  Hash hashOf(Value value) {
    const Progress end = visitPart({}, value);
    return Hash(end.word, mover_);
  }

private:
  /// It is passed by value, and so stays in registers.
  struct Progress {
    uint64_t word = 1;
    int64_t budget = 4096;

    void mix(uint64_t part) { word = mixed(word, part); }
  };

  /// The parts of most keys need no call.
  [[gnu::always_inline]] Progress visitPart(Progress progress, Value part) {
    if (!isPlain(part) && !(Identity == Addresses::Used && abi::isObject(part, Kind::Symbol)))
      return visit(progress, part);
    progress.mix(part.bits);
    return progress;
  }

  [[gnu::always_inline]] Progress visitList(Progress progress, Value value) {
    for (; value.tag() == Tag::Pair && progress.budget > 0; value = value.as<abi::Pair>()->cdr) {
      --progress.budget;
      if (Identity == Addresses::Used)
        progress.word += gc::kGoldenRatio;
      else
        progress.mix(static_cast<uint64_t>(Tag::Pair));
      progress = visitPart(progress, value.as<abi::Pair>()->car);
    }
    return value.tag() == Tag::Pair ? progress : visitPart(progress, value);
  }

  /// For a value that is not plain.
  [[gnu::noinline]] Progress visit(Progress progress, Value value) {
    if (value.tag() == Tag::Pair)
      return visitList(progress, value);
    if (value.tag() == Tag::Vector) {
      ItemReader items(value);
      progress.mix(items.size());
      for (size_t index = 0; index < items.size() && progress.budget-- > 0; ++index)
        progress = visitPart(progress, items[index]);
    } else if (isBox(value)) {
      if (progress.budget-- > 0)
        return visitPart(progress, value.as<Box>()->contents);
    } else {
      progress.mix(wordOfLeaf(value));
    }
    return progress;
  }

  static uint64_t wordOfBytes(std::string_view bytes) {
    return Identity == Addresses::Used ? hashBytes(bytes) : std::hash<std::string_view>()(bytes);
  }

  uint64_t wordOfLeaf(Value leaf) {
    const Kind kind = abi::kindOf(leaf);
    if (kind == Kind::Text)
      return wordOfBytes(bytesOfText(leaf));
    if (kind == Kind::Bytevector || (kind == Kind::Symbol && Identity == Addresses::Ignored))
      return wordOfBytes(abi::bytesOf(leaf));
    if (kNumbers.contains(kind))
      return hashNumber(leaf);
    if (Identity == Addresses::Ignored)
      return 0;
    if (kind != Kind::Symbol && (mover_ == abi::kAbsent || gc::isOld(mover_)))
      mover_ = leaf;
    return leaf.bits;
  }

  Value mover_ = abi::kAbsent;
};

/// Whether a key matches only itself, and never moves.
bool isAtomic(Value key) {
  return isPlain(key) || abi::isObject(key, Kind::Symbol);
}

Hash hashIdentity(Value key) {
  if (isAtomic(key))
    return Hash(key.bits);
  return isNumber(key) ? Hash(hashNumber(key)) : Hash(key.bits, key);
}

Hash hashStructure(Value key) {
  return Hasher<Addresses::Used>().hashOf(key);
}

struct Search {
  Hash hash;
  Entry* entry;
  PackedKey packed = PackedKey::None;
};

[[gnu::noinline]] Search searchByIdentity(HashTable table, Value key) {
  const Hash hash = hashIdentity(key);
  auto matches = [key](const Entry& entry) { return areEquivalent(entry.key, key); };
  return {hash, table.find(hash, hashIdentity, matches)};
}

[[gnu::noinline]] Search searchForText(HashTable table, Value key) {
  const Hash hash(hashBytes(bytesOfText(key)));
  auto matches = [key](const Entry& entry) {
    return abi::isObject(entry.key, Kind::Text) && bytesOfText(entry.key) == bytesOfText(key);
  };
  return {hash, table.find(hash, hashStructure, matches)};
}

[[gnu::noinline]] Search searchByStructure(HashTable table, Value key) {
  const Hash hash = hashStructure(key);
  auto matches = [key](const Entry& entry) { return areIsomorphic(key, entry.key); };
  return {hash, table.find(hash, hashStructure, matches)};
}

/// A short list of atomic items, which may be dotted. A large table is mostly not in the cache, and
/// the fewer instructions a search takes, the more of the next one overlaps its waits.
class FlatKey {
public:
  /// Nothing for any other key.
  [[gnu::always_inline]] static std::optional<FlatKey> of(Value pair) {
    FlatKey key(pair);
    Value rest = pair;
    do {
      const auto [item, next] = *rest.as<abi::Pair>();
      if (!isAtomic(item) || ++key.length_ > kLongest) [[unlikely]]
        return std::nullopt;
      key.word_ = mixed(key.word_, item.bits);
      rest = next;
    } while (rest.tag() == Tag::Pair);
    key.word_ = mixed(key.word_, rest.bits);
    return isAtomic(rest) ? std::optional(key) : std::nullopt;
  }

  Hash hash() const { return Hash(word_); }

  [[gnu::always_inline]] bool matches(Value other) const {
    __builtin_prefetch(abi::at<char>(other.bits - gc::kCacheLineSize));
    __builtin_prefetch(abi::at<char>(other.bits + gc::kCacheLineSize));
    Value rest = list_;
    for (size_t left = length_; left != 0; --left) {
      // Another thread may have cut the key short.
      if (other.tag() != Tag::Pair || rest.tag() != Tag::Pair ||
          other.as<abi::Pair>()->car != rest.as<abi::Pair>()->car)
        return false;
      rest = rest.as<abi::Pair>()->cdr;
      other = other.as<abi::Pair>()->cdr;
    }
    return other == rest;
  }

private:
  static constexpr size_t kLongest = 64;

  explicit FlatKey(Value list) : list_(list) {}

  Value list_;
  size_t length_ = 0;
  uint64_t word_ = 1;
};

[[gnu::always_inline]] inline Search search(HashTable table, bool isDeep, Value key) {
  if (isAtomic(key)) {
    const Hash hash(key.bits);
    return {hash,
            table.find(hash, nullptr, [key](const Entry& entry) { return entry.key == key; })};
  }
  if (!isDeep || !key.isPointer())
    return searchByIdentity(table, key);
  if (const PackedKey packed = packKey(key); packed != PackedKey::None) {
    const Hash hash(static_cast<uint64_t>(packed));
    return {hash, table.find(hash, packed), packed};
  }
  if (const auto flat = key.tag() == Tag::Pair ? FlatKey::of(key) : std::nullopt) {
    auto matches = [&](const Entry& entry) { return flat->matches(entry.key); };
    return {flat->hash(), table.find(flat->hash(), nullptr, matches)};
  }
  return abi::isObject(key, Kind::Text) ? searchForText(table, key) : searchByStructure(table, key);
}

int64_t indexOf(const HashTable& table, const Entry* entry) {
  return entry == nullptr ? -1 : entry - table.entries().data();
}

[[gnu::always_inline]] inline int64_t findEntry(Value dict, bool isDeep, Value key) {
  HashTable table(dict);
  return indexOf(table, search(table, isDeep, key).entry);
}

/// Calls `find`, which does not allocate, with the lock unless that favours readers. While a table
/// is not settled no thread is searching it without the lock, so settling it ends no favour.
[[gnu::noinline]] auto searchAmongThreads(Value dict, bool isDeep, auto find) {
  FavouringLock& lock = dict.as<Dict>()->lock;
  if (lock.favoursReading() && HashTable::isSettled(dict))
    return find();
  const Held held(lock, FavouringLock::Use::Read);
  HashTable(dict).followMovedKeys(isDeep ? hashStructure : hashIdentity);
  return find();
}

} // namespace

extern "C" {

int64_t ingot_table_find(Value dict, bool isDeep, Value key) {
  if (hasThreads()) [[unlikely]]
    return searchAmongThreads(dict, isDeep, [=] { return findEntry(dict, isDeep, key); });
  return findEntry(dict, isDeep, key);
}

void ingot_table_set(Value dict, bool isDeep, Value key, Value value) {
  const Held held(dict.as<Dict>()->lock);
  HashTable table(dict);
  if (const auto [hash, entry, packed] = search(table, isDeep, key); entry != nullptr)
    gc::store(entry->value, value);
  else
    table.add(key, hash, value, packed);
}

Value ingot_table_fetch(Value dict, bool isDeep, Value key) {
  const abi::Pair found = searchAmongThreads(dict, isDeep, [=] {
    const Entry* entry = search(HashTable(dict), isDeep, key).entry;
    return entry == nullptr ? abi::Pair{abi::kAbsent, abi::kAbsent}
                            : abi::Pair{entry->key, entry->value};
  });
  return found.car == abi::kAbsent ? abi::kFalse : prepend(found.car, found.cdr);
}

bool ingot_table_delete(Value dict, bool isDeep, Value key) {
  const Held held(dict.as<Dict>()->lock);
  HashTable table(dict);
  Entry* entry = search(table, isDeep, key).entry;
  if (entry != nullptr)
    table.remove(*entry);
  return entry != nullptr;
}

int64_t ingot_table_probe(Value dict, int64_t hash, int64_t limit) {
  const auto probe = [=] {
    HashTable table(dict);
    auto isEarlier = [&](const Entry& entry) { return indexOf(table, &entry) < limit; };
    return indexOf(table, table.find(Hash(hash), nullptr, isEarlier));
  };
  return hasThreads() ? searchAmongThreads(dict, false, probe) : probe();
}

void ingot_table_add(Value dict, int64_t hash, Value key, Value value) {
  const Held held(dict.as<Dict>()->lock);
  HashTable(dict).add(key, Hash(hash), value);
}

void ingot_table_remove(Value dict, int64_t index) {
  const Held held(dict.as<Dict>()->lock);
  HashTable table(dict);
  // Another thread may have been first.
  if (index < std::ssize(table.entries()) && !table.entries()[index].isDeleted())
    table.remove(table.entries()[index]);
}

Value ingot_table_copy(Value dict) {
  const Held held(dict.as<Dict>()->lock);
  const Value copy = abi::ingot_dict_new();
  *copy.as<Dict>() = *dict.as<Dict>();
  copy.as<Dict>()->lock = {};
  HashTable(copy).rebuild();
  return copy;
}

void ingot_table_set_weak(Value dict, bool isWeak) {
  const Held held(dict.as<Dict>()->lock);
  HashTable(dict).setWeak(isWeak);
}

void ingot_table_tidy(Value dict) {
  const Held held(dict.as<Dict>()->lock);
  HashTable(dict).dropLostEntries();
}

int64_t ingot_stable_hash(Value value) {
  return Hasher<Addresses::Ignored>().hashOf(value).bits;
}

} // extern "C"

} // namespace ingot::runtime

// The layouts of lists and dicts.
#pragma once

#include "runtime/objects/storage.h"
#include "runtime/os/lock.h"

#include <span>

namespace ingot::runtime {

struct List {
  static constexpr abi::Tag kTag = abi::Tag::Object;
  static constexpr abi::Header kHeader = abi::Header::sized(Kind::List, abi::Format::Values, 2);
  abi::Header header;
  /// A fixnum.
  abi::Value length;
  /// Its length is the list's capacity.
  abi::Value storage;

  /// Unless the storage holds raw floats.
  abi::Value* items() const { return storage.as<Storage>()->items(); }
};

/// Makes a raw list tagged first, which may allocate. A loop that allocates must ask again each
/// time round.
std::span<abi::Value> itemsOf(abi::Value list);

/// The general cases of ListAppend and ListPop.
[[gnu::cold]] void appendSlowly(abi::Value list, abi::Value item);
[[gnu::cold]] abi::Value popRawFloat(abi::Value list);

/// See hash_table.h. Every field but the first three is a fixnum.
struct Dict {
  static constexpr abi::Tag kTag = abi::Tag::Object;
  static constexpr abi::Header kHeader = abi::Header::sized(Kind::Dict, abi::Format::Values, 11);
  abi::Header header;
  abi::Value entries;
  abi::Value buckets;
  /// The fixnum 0, until a key is packed.
  abi::Value packedKeys;
  abi::Value length;
  /// How many entries have been filled, deleted ones included.
  abi::Value used;
  /// No entry before this one had a young key when it was hashed.
  abi::Value firstYoung;
  /// The collector's counts when the hashes of addresses were last known to be right.
  abi::Value collections;
  abi::Value fullCollections;
  /// Zero unless the dict is weak. Then one more than the count of full collections when its lost
  /// entries were last dropped.
  abi::Value weakSince;
  FavouringLock lock;
};
static_assert(sizeof(Dict) == Dict::kHeader.objectSize());

} // namespace ingot::runtime

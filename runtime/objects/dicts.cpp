// Dicts whose keys match as by Equal.
#include "runtime/abi/primitives.h"
#include "runtime/objects/byte_hash.h"
#include "runtime/objects/hash_table.h"
#include "runtime/objects/strings.h"

namespace ingot::runtime {
namespace {

using abi::Value;

Hash hashOf(Value key) {
  if (abi::isObject(key, Kind::String))
    return Hash(hashBytes(viewString(key)));
  if (key.tag() == abi::Tag::Float)
    return Hash(std::bit_cast<uint64_t>(key.asSelfTagged() + 0.0)); // Makes -0 into 0.
  if (abi::isObject(key, Kind::Float))
    return Hash(std::bit_cast<uint64_t>(key.as<abi::BoxedFloat>()->number));
  return Hash(key.bits, key.isPointer() ? key : abi::kAbsent);
}

Entry* find(Value dict, Value key, Hash hash) {
  auto matches = [key](const Entry& entry) { return abi::ingot_equal(entry.key, key); };
  return HashTable(dict).find(hash, hashOf, matches);
}

} // namespace

extern "C" {

Value ingot_dict_new() {
  auto* dict = gc::allocate<Dict>(Dict::kHeader);
  *dict = {.header = Dict::kHeader, .entries = emptyStorage(), .buckets = abi::kAbsent};
  return Value::pointer(dict, Dict::kTag);
}

Value ingot_dict_get(Value dict, Value key) {
  const Entry* entry = find(dict, key, hashOf(key));
  return entry != nullptr ? entry->value : abi::kAbsent;
}

void ingot_dict_set(Value dict, Value key, Value value) {
  const Hash hash = hashOf(key);
  if (Entry* entry = find(dict, key, hash))
    gc::store(entry->value, value);
  else
    HashTable(dict).add(key, hash, value);
}

void ingot_dict_delete(Value dict, Value key) {
  if (Entry* entry = find(dict, key, hashOf(key)))
    HashTable(dict).remove(*entry);
}

Value ingot_dict_keys(Value dict) {
  Value keys = abi::ingot_list_new();
  Value length = dict.as<Dict>()->length;
  Value storage = makeStorage(length.asFixnum());
  Value* next = storage.as<Storage>()->items();
  for (const Entry& entry : HashTable(dict).entries()) {
    if (!entry.isDeleted())
      *next++ = entry.key;
  }
  gc::store(keys.as<List>()->storage, storage);
  keys.as<List>()->length = length;
  return keys;
}

} // extern "C"

} // namespace ingot::runtime

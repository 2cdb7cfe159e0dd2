// The entries of a dict, by index.
#include "runtime/abi/primitives.h"
#include "runtime/objects/hash_table.h"

namespace ingot::runtime {

using abi::Value;

namespace {

/// Whether another thread has moved the table to fewer entries, since the index was found.
bool isLost(Value entries, int64_t index) {
  return ingot_may_start_threads &&
         (index + 1) * sizeof(Entry) > entries.as<Storage>()->length() * abi::kWordSize;
}

/// A key must not come back to an entry that another thread has deleted.
void replaceUnlessDeleted(Value& slot, Value key) {
  uint64_t old = abi::peek(slot.bits);
  if (old != abi::kAbsent.bits && abi::shared(slot.bits).compare_exchange_strong(old, key.bits))
    gc::remember(&slot);
}

} // namespace

extern "C" {

Value ingot_table_entries(Value dict) {
  return dict.as<Dict>()->entries;
}

int64_t ingot_table_extent(Value dict) {
  return dict.as<Dict>()->used.asFixnum();
}

Value ingot_entry_key(Value entries, int64_t index) {
  return isLost(entries, index) ? abi::kAbsent : entriesIn(entries)[index].key;
}

Value ingot_entry_value(Value entries, int64_t index) {
  const Value value = isLost(entries, index) ? abi::kAbsent : entriesIn(entries)[index].value;
  return ingot_may_start_threads && value == abi::kAbsent ? abi::kFalse : value;
}

void ingot_entry_set_key(Value entries, int64_t index, Value key) {
  if (!ingot_may_start_threads)
    gc::store(entriesIn(entries)[index].key, key);
  else if (!isLost(entries, index))
    replaceUnlessDeleted(entriesIn(entries)[index].key, key);
}

void ingot_entry_set_value(Value entries, int64_t index, Value value) {
  if (!isLost(entries, index))
    gc::store(entriesIn(entries)[index].value, value);
}

} // extern "C"

} // namespace ingot::runtime

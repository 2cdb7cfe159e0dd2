#include "runtime/gc/weak_table.h"

#include "runtime/gc/roots.h"
#include "runtime/gc/space.h"

#include <ranges>
#include <utility>

namespace ingot::gc {
namespace {

/// The list of those that have been used.
WeakTable* firstWeakTable;

} // namespace

void WeakTable::add(Value object, uint64_t word) {
  if (buckets_.isEmpty()) {
    const HeapTurn turn;
    nextTable_ = std::exchange(firstWeakTable, this);
  }
  entries_.push({object, word, 0});
  if (entries_.size() > buckets_.size())
    rebuild();
  else
    link(entries_.size() - 1);
}

void WeakTable::updateAll(bool isFull) {
  for (WeakTable* table = firstWeakTable; table != nullptr; table = table->nextTable_)
    table->update(isFull);
}

void WeakTable::link(size_t index) {
  Entry& entry = entries_[index];
  entry.next = std::exchange(bucketOf(keyOf(entry)), index + 1);
}

void WeakTable::rebuild() {
  buckets_.assign(std::bit_ceil(entries_.size() + 1), 0);
  for (size_t index = 0; index < entries_.size(); ++index)
    link(index);
}

void WeakTable::update(bool isFull) {
  size_t kept = isFull ? 0 : firstYoung_;
  if (!isFull) {
    for (const Entry& entry : std::views::reverse(entries_.from(kept)))
      bucketOf(keyOf(entry)) = entry.next;
  }
  for (Entry entry : entries_.from(kept)) {
    if (isInHeap(entry.object)) {
      const Address survivor = survivorOf(entry.object.address());
      if (survivor == 0)
        continue;
      entry.object = Value::pointer(at<void>(survivor), entry.object.tag());
    }
    entries_[kept] = entry;
    if (!isFull)
      link(kept);
    ++kept;
  }
  entries_.truncate(kept);
  firstYoung_ = kept;
  if (isFull)
    rebuild();
}

} // namespace ingot::gc

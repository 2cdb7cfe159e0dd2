// A table of objects that does not keep them alive.
//
// Entries are in the order of their addition, and each chain runs from newer entries to older ones.
// So a minor collection need only take the newest entries off their chains, and put back those
// whose objects have survived.
#pragma once

#include "runtime/gc/buffer.h"
#include "runtime/gc/layout.h"
#include "runtime/os/lock.h"

namespace ingot::gc {

/// Each one is a static, and lives as long as the program.
class WeakTable {
public:
  struct Entry {
    Value object;
    /// Whatever the table's user has to say about the object.
    uint64_t word;
    /// An entry's index plus one, or 0 at the end of a chain.
    size_t next;
  };

  /// What an entry is looked up by.
  enum class Key : uint8_t { Object, Word };

  explicit constexpr WeakTable(Key key) : key_(key) {}

  /// For a table that any thread may use. Its scope must neither allocate nor poll.
  [[nodiscard]] runtime::Held takeTurn() const {
    return runtime::Held(lock_, runtime::Wait::Running);
  }

  bool isEmpty() const { return entries_.isEmpty(); }

  /// During a trace, their objects are where they were before it.
  std::span<const Entry> entries() const { return entries_.from(0); }

  /// An entry with this key that `matches`, or null. It is valid until the next allocation.
  const Entry* find(uint64_t key, auto matches) const {
    if (isEmpty())
      return nullptr;
    for (size_t link = bucketOf(key); link != 0; link = entries_[link - 1].next) {
      if (const Entry& entry = entries_[link - 1]; keyOf(entry) == key && matches(entry))
        return &entry;
    }
    return nullptr;
  }

  /// A value that is not in the heap stays for good.
  void add(Value object, uint64_t word);

  /// After a trace, drops the dead objects from every table, and follows those that have moved.
  static void updateAll(bool isFull);

private:
  uint64_t keyOf(const Entry& entry) const {
    return key_ == Key::Object ? entry.object.bits : entry.word;
  }
  size_t& bucketOf(uint64_t key) const { return buckets_[scramble(key) & (buckets_.size() - 1)]; }

  void link(size_t index);
  void rebuild();
  void update(bool isFull);

  Key key_;
  mutable runtime::Lock lock_;
  Buffer<Entry> entries_;
  Buffer<size_t> buckets_;
  /// The entries before this one are of old objects.
  size_t firstYoung_ = 0;
  WeakTable* nextTable_ = nullptr;
};

} // namespace ingot::gc

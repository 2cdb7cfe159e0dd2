// Typed 32-bit indices, and the tables that they index.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <ranges>
#include <vector>

namespace ingot {

/// Names one `T` in a `Table<T>`. A default-constructed ID names nothing and is false.
template <typename T>
struct Id {
  static constexpr uint32_t kNone = UINT32_MAX;
  uint32_t index = kNone;

  explicit constexpr operator bool() const { return index != kNone; }
  constexpr auto operator<=>(const Id&) const = default;
};

/// Owns items and names them by ID. Adding an item leaves references to the others valid.
template <typename T>
class Table {
public:
  Table() = default;
  Table(const Table& other) {
    for (Id<T> id : other.ids())
      add(other[id]);
  }
  Table(Table&&) = default;
  Table& operator=(Table other) {
    chunks_ = std::move(other.chunks_);
    return *this;
  }

  Id<T> add(T item) {
    if (chunks_.empty() || chunks_.back().size() == kChunkSize)
      chunks_.emplace_back().reserve(kChunkSize);
    chunks_.back().push_back(std::move(item));
    return {size() - 1};
  }

  void removeLast() {
    chunks_.back().pop_back();
    if (chunks_.back().empty())
      chunks_.pop_back();
  }

  T& operator[](Id<T> id) { return chunks_[id.index / kChunkSize][id.index % kChunkSize]; }
  const T& operator[](Id<T> id) const {
    return chunks_[id.index / kChunkSize][id.index % kChunkSize];
  }

  uint32_t size() const {
    return chunks_.empty() ? 0 : (chunks_.size() - 1) * kChunkSize + chunks_.back().size();
  }

  /// The IDs of the items present now, in the order of their addition.
  auto ids() const {
    return std::views::iota(uint32_t{0}, size()) |
           std::views::transform([](uint32_t index) { return Id<T>{index}; });
  }

private:
  /// A deque's chunks hold so few items that finding one is a cache miss of its own.
  static constexpr uint32_t kChunkSize = 256;

  /// None is empty, and each has room for kChunkSize.
  std::vector<std::vector<T>> chunks_;
};

/// A side table with one `Fact` for every ID, which grows as the IDs do.
template <typename Key, typename Fact>
class SideTable {
public:
  /// Invalidates other references if `id` is larger than any seen so far.
  Fact& operator[](Key id) {
    if (id.index >= entries_.size())
      entries_.resize(id.index + 1);
    return entries_[id.index].fact;
  }

  const Fact& operator[](Key id) const {
    static const Fact kDefault{};
    return id.index < entries_.size() ? entries_[id.index].fact : kDefault;
  }

private:
  struct Entry { // Keeps std::vector<bool> and its proxies away.
    Fact fact{};
  };
  std::vector<Entry> entries_;
};

} // namespace ingot

template <typename T>
struct std::hash<ingot::Id<T>> {
  size_t operator()(ingot::Id<T> id) const noexcept { return id.index; }
};

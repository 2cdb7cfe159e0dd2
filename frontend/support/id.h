// Typed 32-bit indices, and the tables that they index.
#pragma once

#include <algorithm>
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

/// Tables grow by this many entries, which never move. A deque's chunks hold so few that finding
/// one is a cache miss of its own.
inline constexpr uint32_t kTableChunk = 256;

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
    if (chunks_.empty() || chunks_.back().size() == kTableChunk)
      chunks_.emplace_back().reserve(kTableChunk);
    chunks_.back().push_back(std::move(item));
    return {size() - 1};
  }

  void removeLast() {
    chunks_.back().pop_back();
    if (chunks_.back().empty())
      chunks_.pop_back();
  }

  T& operator[](Id<T> id) { return chunks_[id.index / kTableChunk][id.index % kTableChunk]; }
  const T& operator[](Id<T> id) const {
    return chunks_[id.index / kTableChunk][id.index % kTableChunk];
  }

  uint32_t size() const {
    return chunks_.empty() ? 0 : (chunks_.size() - 1) * kTableChunk + chunks_.back().size();
  }

  /// The IDs of the items present now, in the order of their addition.
  auto ids() const {
    return std::views::iota(uint32_t{0}, size()) |
           std::views::transform([](uint32_t index) { return Id<T>{index}; });
  }

private:
  /// None is empty, and each has room for kTableChunk.
  std::vector<std::vector<T>> chunks_;
};

/// One `Fact` for every ID. Only the chunks that may have been written to take memory.
template <typename Key, typename Fact>
class SideTable {
public:
  Fact& operator[](Key id) {
    if (!holds(id)) [[unlikely]]
      makeRoomFor(id);
    return chunks_[id.index / kTableChunk][id.index % kTableChunk].fact;
  }

  const Fact& operator[](Key id) const {
    static const Fact kDefault{};
    return holds(id) ? chunks_[id.index / kTableChunk][id.index % kTableChunk].fact : kDefault;
  }

private:
  struct Entry { // Keeps std::vector<bool> and its proxies away.
    Fact fact{};
  };

  bool holds(Key id) const {
    return id.index / kTableChunk < chunks_.size() && !chunks_[id.index / kTableChunk].empty();
  }

  void makeRoomFor(Key id) {
    const size_t chunk = id.index / kTableChunk;
    chunks_.resize(std::max(chunks_.size(), chunk + 1));
    chunks_[chunk].resize(kTableChunk);
  }

  std::vector<std::vector<Entry>> chunks_;
};

} // namespace ingot

template <typename T>
struct std::hash<ingot::Id<T>> {
  size_t operator()(ingot::Id<T> id) const noexcept { return id.index; }
};

// A vector that holds its first few items in itself, so that to walk many short ones misses the
// cache no more than to walk their owners does.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

namespace ingot {

/// It has the meaning of `std::vector`, except that moving one invalidates its iterators.
template <typename T, uint32_t kInPlace>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T>);

public:
  // NOLINTBEGIN(readability-identifier-naming): the standard library looks for these names.
  using value_type = T;

  SmallVector() = default;
  SmallVector(std::initializer_list<T> items) { append(items.begin(), items.end()); }
  SmallVector(const std::vector<T>& items) { append(items.begin(), items.end()); }
  template <std::forward_iterator Iterator>
  SmallVector(Iterator first, Iterator last) {
    append(first, last);
  }
  SmallVector(const SmallVector& other) {
    if (other.isSpilled())
      append(other.begin(), other.end());
    else
      storage_ = other.storage_;
  }
  SmallVector(SmallVector&& other) noexcept : storage_(std::exchange(other.storage_, {})) {}
  SmallVector& operator=(SmallVector other) noexcept {
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~SmallVector() { release(); }

  size_t size() const { return storage_.inPlace.header.size; }
  bool empty() const { return size() == 0; }
  T* data() { return isSpilled() ? storage_.spilled.items : storage_.inPlace.items; }
  const T* data() const { return isSpilled() ? storage_.spilled.items : storage_.inPlace.items; }

  T* begin() { return data(); }
  T* end() { return data() + size(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }
  auto rbegin() { return std::reverse_iterator(end()); }
  auto rend() { return std::reverse_iterator(begin()); }
  auto rbegin() const { return std::reverse_iterator(end()); }
  auto rend() const { return std::reverse_iterator(begin()); }

  T& operator[](size_t index) { return data()[index]; }
  const T& operator[](size_t index) const { return data()[index]; }
  T& front() { return *begin(); }
  const T& front() const { return *begin(); }
  T& back() { return end()[-1]; }
  const T& back() const { return end()[-1]; }

  bool operator==(const SmallVector& other) const { return std::ranges::equal(*this, other); }

  void reserve(size_t count) {
    if (count > capacity()) [[unlikely]]
      spill(std::max(count, 2 * capacity()));
  }

  void resize(size_t count, T filler = {}) {
    reserve(count);
    if (count > size())
      std::fill(end(), begin() + count, filler);
    setSize(count);
  }

  void push_back(T item) { resize(size() + 1, item); }
  void pop_back() { setSize(size() - 1); }
  void clear() { setSize(0); }

  template <std::forward_iterator Iterator>
  void assign(Iterator first, Iterator last) {
    *this = SmallVector(first, last);
  }

  /// The new items must not be this vector's own.
  template <std::forward_iterator Iterator>
  T* insert(const T* position, Iterator first, Iterator last) {
    const ptrdiff_t index = position - begin();
    const ptrdiff_t count = std::ranges::distance(first, last);
    resize(size() + count);
    std::copy_backward(begin() + index, end() - count, end());
    std::copy(first, last, begin() + index);
    return begin() + index;
  }
  T* insert(const T* position, T item) { return insert(position, &item, &item + 1); }

  T* erase(const T* first, const T* last) {
    T* gap = begin() + (first - begin());
    setSize(std::copy(gap + (last - first), end(), gap) - begin());
    return gap;
  }
  T* erase(const T* position) { return erase(position, position + 1); }
  // NOLINTEND(readability-identifier-naming)

  void eraseAll(T item) { setSize(std::remove(begin(), end(), item) - begin()); }

  /// Returns how many it removed.
  template <typename Predicate>
  size_t eraseIf(Predicate predicate) {
    const size_t before = size();
    setSize(std::remove_if(begin(), end(), predicate) - begin());
    return before - size();
  }

private:
  /// Both forms start with it, so it can be read through either.
  struct Header {
    uint32_t size : 31;
    uint32_t isSpilled : 1;
  };
  struct InPlace {
    Header header;
    T items[kInPlace]; // NOLINT(*-avoid-c-arrays)
  };
  struct Spilled {
    Header header;
    uint32_t capacity;
    T* items;
  };
  union Storage {
    Storage() : inPlace() {}
    InPlace inPlace;
    Spilled spilled;
  };

  bool isSpilled() const { return storage_.inPlace.header.isSpilled; }
  size_t capacity() const { return isSpilled() ? storage_.spilled.capacity : kInPlace; }
  void setSize(size_t count) {
    (isSpilled() ? storage_.spilled.header : storage_.inPlace.header).size = count;
  }

  template <typename Iterator>
  void append(Iterator first, Iterator last) {
    const size_t count = size() + std::ranges::distance(first, last);
    reserve(count);
    std::copy(first, last, end());
    setSize(count);
  }

  [[gnu::noinline]] void spill(size_t room) {
    const Spilled larger = {.header = {.size = static_cast<uint32_t>(size()), .isSpilled = 1},
                            .capacity = static_cast<uint32_t>(room),
                            .items = std::allocator<T>().allocate(room)};
    std::uninitialized_copy(begin(), end(), larger.items);
    release();
    storage_.spilled = larger;
  }

  void release() {
    if (isSpilled())
      std::allocator<T>().deallocate(storage_.spilled.items, storage_.spilled.capacity);
  }

  Storage storage_;
};

} // namespace ingot

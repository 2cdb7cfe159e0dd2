// A growable array outside the heap, for the runtime's own lists.
#pragma once

#include "runtime/gc/control.h"

#include <algorithm>
#include <cstdlib>
#include <span>

namespace ingot::gc {

/// Unlike `std::vector`, it reports exhaustion as the program's error, and has no destructor: each
/// one lives as long as the program.
template <typename T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
public:
  T* begin() const { return begin_; }
  T* end() const { return end_; }
  size_t size() const { return end_ - begin_; }
  bool isEmpty() const { return end_ == begin_; }
  T& operator[](size_t index) const { return begin_[index]; }
  T& back() const { return end_[-1]; }
  std::span<T> from(size_t index) const { return {begin_ + index, end_}; }

  void push(T item) {
    if (end_ == limit_) [[unlikely]]
      *this = grown(begin_, size());
    *end_++ = item;
  }
  T pop() { return *--end_; }
  void truncate(size_t size) { end_ = begin_ + size; }

private:
  /// Static, so that a local buffer can stay in registers.
  [[gnu::cold, gnu::noinline]] static Buffer grown(T* items, size_t size) {
    const size_t capacity = std::max<size_t>(2 * size, 256);
    Buffer buffer;
    buffer.begin_ = static_cast<T*>(std::realloc(static_cast<void*>(items), capacity * sizeof(T)));
    if (buffer.begin_ == nullptr)
      runOutOfMemory();
    buffer.end_ = buffer.begin_ + size;
    buffer.limit_ = buffer.begin_ + capacity;
    return buffer;
  }

  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

} // namespace ingot::gc

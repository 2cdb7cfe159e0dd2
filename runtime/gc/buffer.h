// A growable array outside the heap, for the runtime's own lists.
#pragma once

#include "runtime/abi/failure.h"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

namespace ingot::gc {

/// Calls `release(owner)` when the calling thread ends, unless that ends the process.
void releaseWithThread(void (*release)(void* owner), void* owner);

enum class Lifetime : uint8_t { Process, Thread };

/// Unlike `std::vector`, it reports exhaustion as the program's error, and has no destructor: each
/// one is a static, or is thread-local.
template <typename T, Lifetime ItsLifetime = Lifetime::Process>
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
      grow();
    *end_++ = item;
  }
  T pop() { return *--end_; }
  void truncate(size_t size) { end_ = begin_ + size; }
  void assign(size_t size, T item) {
    truncate(0);
    while (this->size() < size)
      push(item);
  }

private:
  [[gnu::cold, gnu::noinline]] void grow() {
    const size_t count = size();
    const size_t capacity = std::max<size_t>(2 * count, 256);
    void* items = std::realloc(static_cast<void*>(begin_), capacity * sizeof(T));
    if (items == nullptr)
      runtime::runOutOfMemory();
    const bool isFirst = std::exchange(begin_, static_cast<T*>(items)) == nullptr;
    end_ = begin_ + count;
    limit_ = begin_ + capacity;
    if (ItsLifetime == Lifetime::Thread && isFirst)
      releaseWithThread(release, this);
  }

  static void release(void* buffer) {
    std::free(static_cast<void*>(std::exchange(*static_cast<Buffer*>(buffer), {}).begin_));
  }

  T* begin_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

/// For one that is thread-local.
template <typename T>
using Scratch = Buffer<T, Lifetime::Thread>;

} // namespace ingot::gc

// Opening a stream when descriptors may have run out.
#pragma once

#include "runtime/gc/heap.h"

#include <cerrno>
#include <string_view>

namespace ingot::runtime {

/// Gives what `open` does, which is `failure` with `errno` set if it fails. If no descriptor is
/// left it collects the heap, so that finalizers close the files that the program has dropped, and
/// tries again.
template <typename Result>
Result retryAfterReclaiming(Result failure, auto open) {
  const Result result = open();
  if (result != failure || (errno != EMFILE && errno != ENFILE))
    return result;
  gc::collect();
  return open();
}

/// The same, for `Stream::open`.
template <typename Stream>
Stream* openOrReclaim(std::string_view path, auto... options) {
  return retryAfterReclaiming<Stream*>(nullptr, [&] { return Stream::open(path, options...); });
}

} // namespace ingot::runtime

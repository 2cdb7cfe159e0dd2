// What input and output streams both need of file descriptors.
#pragma once

#include "runtime/abi/failure.h"

#include <cerrno>
#include <cstdlib>
#include <new>
#include <span>
#include <string_view>
#include <sys/types.h>

namespace ingot::runtime {

inline constexpr size_t kStandardBufferSize = size_t{64} * 1024;
inline constexpr size_t kFileBufferSize = size_t{16} * 1024;
inline constexpr mode_t kDefaultFileMode = 0666;

/// Whether a descriptor became ready within some milliseconds, or at all if those are negative.
bool waitFor(int descriptor, short event, int milliseconds);
/// The same, whatever `Process::waitForDescriptor` says.
bool waitPlainly(int descriptor, short event, int milliseconds);
bool isRegularFile(int descriptor);

/// As `open`, but it refuses a directory.
int openDescriptor(std::string_view path, int flags, mode_t mode = kDefaultFileMode);

/// One piece of memory from `malloc` holds the stream, its buffer and its name.
template <typename Stream>
Stream* makeStream(int descriptor, std::string_view name, auto... options) {
  auto* memory =
      static_cast<char*>(std::malloc(sizeof(Stream) + kFileBufferSize + name.size() + 1));
  if (memory == nullptr)
    runOutOfMemory();
  const std::span buffer(memory + sizeof(Stream), kFileBufferSize);
  char* copy = buffer.data() + buffer.size();
  copy[name.copy(copy, name.size())] = '\0';
  return new (memory) Stream(descriptor, copy, buffer, options...);
}

} // namespace ingot::runtime

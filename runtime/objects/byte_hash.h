// A quick hash of bytes, for the runtime's own tables. No program sees its values.
#pragma once

#include "runtime/gc/layout.h"

#include <cstring>
#include <string_view>

namespace ingot::runtime {

/// It takes sixteen bytes at a time, by adding up the halves of a product of two words.
inline uint64_t hashBytes(std::string_view bytes) {
  // The fraction of the square root of 3. Like the other constant, it keeps a factor from being 0.
  constexpr uint64_t kOffset = 0xbb67'ae85'84ca'a73b;
  const auto fold = [](uint64_t hash, uint64_t first, uint64_t second) {
    const auto product = static_cast<unsigned __int128>(first ^ kOffset) * (second ^ hash);
    return static_cast<uint64_t>(product) + static_cast<uint64_t>(product >> 64);
  };
  const auto load = [&](size_t offset, size_t size) {
    uint64_t word = 0;
    std::memcpy(&word, bytes.data() + offset, size);
    return word;
  };

  uint64_t hash = (bytes.size() + 1) * gc::kGoldenRatio;
  for (; bytes.size() > 16; bytes.remove_prefix(16))
    hash = fold(hash, load(0, 8), load(8, 8));
  // The last loads overlap, so as not to read beyond the end.
  const size_t size = bytes.size();
  if (size >= 8)
    return fold(hash, load(0, 8), load(size - 8, 8));
  if (size >= 4)
    return fold(hash, load(0, 4), load(size - 4, 4));
  return size == 0 ? hash : fold(hash, load(0, 1) | load(size / 2, 1) << 8, load(size - 1, 1));
}

} // namespace ingot::runtime

// The types of the items in SRFI 4's vectors, which are written as in `#s16(1 -2)`.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace ingot::reader {

struct ItemType {
  std::string_view tag;
  /// In bytes.
  size_t size;

  constexpr bool isSigned() const { return tag.front() == 's'; }
  constexpr bool isFloat() const { return tag.front() == 'f'; }
};

/// A type is known by its position here, in runtime/lib/srfi/4.sld too. The first makes a plain
/// bytevector.
inline constexpr auto kItemTypes = std::to_array<ItemType>({
    {"u8", 1},
    {"s8", 1},
    {"u16", 2},
    {"s16", 2},
    {"u32", 4},
    {"s32", 4},
    {"u64", 8},
    {"s64", 8},
    {"f32", 4},
    {"f64", 8},
});

} // namespace ingot::reader

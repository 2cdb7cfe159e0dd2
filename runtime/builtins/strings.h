// Immutable strings of bytes, of Kind::String.
//
// A flat string holds its bytes. A long concatenation is a rope, which only points to its two
// halves, so that building a string piece by piece takes linear time. The first look at a rope's
// bytes copies them into a flat string, which the rope then points to in place of its halves.
#pragma once

#include "runtime/abi/object.h"
#include "runtime/gc/heap.h"

#include <array>
#include <string_view>

namespace ingot::runtime {

struct Rope {
  static constexpr abi::Tag kTag = abi::Tag::Object;
  static constexpr abi::Header kHeader = abi::Header::sized(Kind::String, abi::Format::Values, 3);
  abi::Header header;
  /// A fixnum.
  abi::Value length;
  abi::Value left;
  /// Absent once the rope is flattened: `left` is then the whole.
  abi::Value right;
};

struct OneByteString {
  abi::Header header;
  char byte;
};
extern const std::array<OneByteString, 256> kOneByteStrings;

inline bool isFlat(abi::Value string) {
  return string.as<abi::Bytes>()->header.format() == abi::Format::Bytes;
}

inline size_t stringLength(abi::Value string) {
  return isFlat(string) ? string.as<abi::Bytes>()->length() : string.as<Rope>()->length.asFixnum();
}

inline abi::Value oneByteString(char byte) {
  return abi::Value::pointer(&kOneByteStrings[static_cast<uint8_t>(byte)], abi::Tag::Object);
}

/// A flat string whose bytes the caller fills in.
inline abi::Value allocateString(size_t length) {
  auto header = abi::Header::sized(Kind::String, abi::Format::Bytes, length);
  return abi::Value::pointer(gc::allocate<abi::Bytes>(header), abi::Tag::Object);
}

/// A flat string with a copy of the bytes.
abi::Value makeString(std::string_view bytes);

/// Gives the flat form of a rope that has none yet.
[[gnu::cold]] abi::Value flattenRope(abi::Value rope);

/// A flat string with the same bytes. It may allocate.
inline abi::Value flatten(abi::Value string) {
  if (isFlat(string)) [[likely]]
    return string;
  const Rope* rope = string.as<Rope>();
  return rope->right == abi::kAbsent ? rope->left : flattenRope(string);
}

/// The bytes of any string, valid as those of `abi::bytesOf` are. It may allocate.
inline std::string_view viewString(abi::Value string) {
  return abi::bytesOf(flatten(string));
}

/// Whether two strings have the same bytes. It may allocate.
bool equalStrings(abi::Value left, abi::Value right);

} // namespace ingot::runtime

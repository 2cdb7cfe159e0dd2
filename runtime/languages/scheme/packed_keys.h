// The keys of `equal?` tables whose whole contents fit in a word: see objects/hash_table.h.
#pragma once

#include "runtime/objects/arrays.h"
#include "runtime/objects/hash_table.h"
#include "runtime/objects/item_reader.h"

namespace ingot::runtime {

/// Small for a fixnum that is near zero, on either side.
inline uint64_t foldSign(abi::Value fixnum) {
  return static_cast<uint64_t>((2 * fixnum.asFixnum()) ^ (fixnum.asFixnum() >> 63));
}

/// Makes a packed key of a few small items. From the top, its word has a 1, the items, the number
/// of bits that each takes, and what holds them.
class Packer {
public:
  enum class Holder : uint8_t { List, DottedList, Vector, Text };

  /// No key with more items can be packed.
  static constexpr size_t kItemBits = 56;

  /// `allBits` is the union of the items.
  explicit Packer(uint64_t allBits) : width_(std::bit_width(allBits | 1)) {}

  bool hasRoomFor(size_t count) const {
    return width_ < 1U << kWidthBits && count * width_ <= kItemBits;
  }

  void add(uint64_t item) { word_ = word_ << width_ | item; }

  PackedKey finish(Holder holder) const {
    return PackedKey{(word_ << kWidthBits | width_) << kHolderBits | static_cast<uint64_t>(holder)};
  }

private:
  static constexpr unsigned kWidthBits = 5;
  static constexpr unsigned kHolderBits = 2;
  static_assert(1 + kItemBits + kWidthBits + kHolderBits == 64);

  unsigned width_;
  uint64_t word_ = 1;
};

// Another thread may change a key while one of these packs it, which then gives some other word.

/// A list of fixnums, which may be dotted, such as a position or a state.
[[gnu::always_inline]] inline PackedKey packList(abi::Value list) {
  uint64_t allBits = 0;
  size_t count = 0;
  abi::Value end = list;
  for (; end.tag() == abi::Tag::Pair; end = end.as<abi::Pair>()->cdr) {
    if (!end.as<abi::Pair>()->car.isFixnum() || ++count > Packer::kItemBits)
      return PackedKey::None;
    allBits |= foldSign(end.as<abi::Pair>()->car);
  }
  const bool isDotted = end.isFixnum();
  Packer packer(isDotted ? allBits | foldSign(end) : allBits);
  if ((!isDotted && end != abi::kEmptyList) || !packer.hasRoomFor(isDotted ? count + 1 : count))
    return PackedKey::None;

  for (abi::Value rest = list; count-- != 0 && rest.tag() == abi::Tag::Pair;
       rest = rest.as<abi::Pair>()->cdr)
    packer.add(foldSign(rest.as<abi::Pair>()->car));
  if (isDotted)
    packer.add(foldSign(end));
  return packer.finish(isDotted ? Packer::Holder::DottedList : Packer::Holder::List);
}

/// A vector of fixnums.
inline PackedKey packVector(abi::Value vector) {
  ItemReader items(vector);
  if (items.size() > Packer::kItemBits)
    return PackedKey::None;
  uint64_t allBits = 0;
  for (size_t index = 0; index < items.size(); ++index) {
    if (!items[index].isFixnum())
      return PackedKey::None;
    allBits |= foldSign(items[index]);
  }
  Packer packer(allBits);
  if (!packer.hasRoomFor(items.size()))
    return PackedKey::None;
  for (size_t index = 0; index < items.size(); ++index)
    packer.add(foldSign(items[index]));
  return packer.finish(Packer::Holder::Vector);
}

/// A text in ASCII.
[[gnu::always_inline]] inline PackedKey packText(abi::Value text) {
  constexpr char32_t kAscii = 0x7f;
  const std::u32string_view codePoints = codePointsOf(text);
  Packer packer(kAscii);
  if (!packer.hasRoomFor(codePoints.size()))
    return PackedKey::None;
  char32_t allBits = 0;
#pragma clang loop vectorize(disable) unroll(disable)
  for (const char32_t codePoint : codePoints) {
    packer.add(codePoint);
    allBits |= codePoint;
  }
  return allBits <= kAscii ? packer.finish(Packer::Holder::Text) : PackedKey::None;
}

[[gnu::always_inline]] inline PackedKey packKey(abi::Value key) {
  if (key.tag() == abi::Tag::Pair)
    return packList(key);
  if (key.tag() == abi::Tag::Vector)
    return packVector(key);
  return abi::isObject(key, Kind::Text) ? packText(key) : PackedKey::None;
}

} // namespace ingot::runtime

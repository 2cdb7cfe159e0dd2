#include "runtime/text/utf8.h"

#include "runtime/abi/primitives.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/steady_copy.h"
#include "runtime/objects/strings.h"

#include <unistr.h>

#include <algorithm>
#include <cstring>

namespace ingot::runtime {

using abi::Value;

namespace {

/// It has no early exit, so that the loop is vectorised.
template <typename Unit>
bool isAscii(std::basic_string_view<Unit> units) {
  std::make_unsigned_t<Unit> bits = 0;
  for (const Unit unit : units)
    bits |= unit;
  return bits < kAsciiLimit;
}

constexpr size_t kBlockLength = 16;
using ByteBlock = uint8_t __attribute__((ext_vector_type(kBlockLength)));
using CodePointBlock = uint32_t __attribute__((ext_vector_type(kBlockLength)));

/// Calls `visit` with each block of bytes and its offset. There must be one, and the last may
/// overlap the one before, so that a line needs no loop over its last few bytes.
void forEachBlock(std::string_view bytes, auto visit) {
  const auto visitAt = [&](size_t offset) {
    ByteBlock block;
    std::memcpy(&block, bytes.data() + offset, sizeof block);
    visit(block, offset);
  };
  for (size_t offset = 0; offset + kBlockLength < bytes.size(); offset += kBlockLength)
    visitAt(offset);
  visitAt(bytes.size() - kBlockLength);
}

bool areAsciiBytes(std::string_view bytes) {
  if (bytes.size() < kBlockLength)
    return isAscii(bytes);
  ByteBlock bits = 0;
  forEachBlock(bytes, [&](ByteBlock block, size_t /*offset*/) { bits |= block; });
  return __builtin_reduce_or(bits) < kAsciiLimit;
}

void widenAscii(std::string_view bytes, char32_t* codePoints) {
  if (bytes.size() < kBlockLength) {
    std::ranges::copy(bytes, codePoints);
    return;
  }
  forEachBlock(bytes, [=](ByteBlock block, size_t offset) {
    const auto wide = __builtin_convertvector(block, CodePointBlock);
    std::memcpy(codePoints + offset, &wide, sizeof wide);
  });
}

/// What `decodeStrictly` gives for a valid sequence that lacks its end.
constexpr int kIncomplete = -2;

/// Gives the width, which is negative for bytes that are not UTF-8.
int decodeStrictly(std::string_view bytes, ucs4_t& codePoint) {
  return u8_mbtoucr(&codePoint, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

/// As `decodeFirst`, for text that is mostly ASCII.
Decoded decodeQuickly(std::string_view bytes) {
  const auto first = static_cast<uint8_t>(bytes.front());
  return first < kAsciiLimit ? Decoded{first, 1} : decodeFirst(bytes);
}

} // namespace

Decoded decodeFirst(std::string_view bytes) {
  ucs4_t codePoint = 0;
  const int width = decodeStrictly(bytes, codePoint);
  if (width < 0)
    return {escapeByte(bytes.front()), 1};
  return {codePoint, static_cast<size_t>(width)};
}

bool isCutShort(std::string_view bytes) {
  ucs4_t codePoint = 0;
  return bytes.size() < kLongestEncoding && decodeStrictly(bytes, codePoint) == kIncomplete;
}

size_t lengthOfAscii(std::string_view bytes) {
  if (isAscii(bytes))
    return bytes.size();
  const auto isWide = [](uint8_t byte) { return byte >= kAsciiLimit; };
  return std::ranges::find_if(bytes, isWide) - bytes.begin();
}

Value decodeText(std::string_view bytes) {
  if (areAsciiBytes(bytes)) {
    abi::Text* text = allocateText(bytes.size());
    widenAscii(bytes, text->items());
    return valueOf(text);
  }

  size_t length = 0;
  for (std::string_view rest = bytes; !rest.empty(); ++length)
    rest.remove_prefix(decodeQuickly(rest).width);

  abi::Text* text = allocateText(length);
  for (char32_t* next = text->items(); !bytes.empty(); ++next) {
    const auto [codePoint, width] = decodeQuickly(bytes);
    *next = codePoint;
    bytes.remove_prefix(width);
  }
  return valueOf(text);
}

char* encode(std::u32string_view codePoints, char* bytes) {
  if (isAscii(codePoints))
    return std::ranges::copy(codePoints, bytes).out;
  for (const char32_t codePoint : codePoints) {
    if (isEscapedByte(codePoint))
      *bytes++ = unescapeByte(codePoint);
    else
      bytes +=
          std::max(u8_uctomb(reinterpret_cast<uint8_t*>(bytes), codePoint, kLongestEncoding), 0);
  }
  return bytes;
}

size_t encodedSize(std::u32string_view codePoints) {
  size_t size = codePoints.size();
  for (const char32_t codePoint : codePoints) {
    if (!isEscapedByte(codePoint))
      size += size_t{codePoint >= kAsciiLimit} + size_t{codePoint >= 0x800} +
              size_t{codePoint >= 0x10000};
  }
  return size;
}

std::string encode(std::u32string_view original) {
  const SteadyCopy codePoints(original);
  std::string bytes(encodedSize(codePoints), '\0');
  encode(codePoints, bytes.data());
  return bytes;
}

extern "C" {

Value ingot_encode_utf8(Value text, int64_t start, int64_t end) {
  const SteadyCopy codePoints(codePointsOf(text, start, end));
  abi::Bytevector* bytes = allocateBytevector(encodedSize(codePoints));
  encode(codePoints, reinterpret_cast<char*>(bytes->items()));
  return valueOf(bytes);
}

Value ingot_decode_utf8(Value bytevector, int64_t start, int64_t end) {
  return decodeText(SteadyCopy(abi::bytesOf(bytevector).substr(start, end - start)));
}

Value ingot_string_to_text(Value string) {
  return decodeText(viewString(string));
}

} // extern "C"
} // namespace ingot::runtime

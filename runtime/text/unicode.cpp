// Changing the case of whole texts, by Unicode's full mappings for no particular language, and
// normalising them.

#include "runtime/text/unicode.h"

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/steady_copy.h"
#include "runtime/text/utf8.h"

#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace ingot::runtime {
namespace {

using abi::Value;

const uint32_t* unitsOf(std::u32string_view text) {
  return reinterpret_cast<const uint32_t*>(text.data());
}

/// Takes what the library has made from a text, and frees it.
std::u32string adoptMapped(std::u32string_view text, uint32_t* mapped, size_t length) {
  if (mapped == nullptr)
    runOutOfMemory();
  std::u32string result(mapped, mapped + length);
  std::free(mapped);
  // The library has put U+FFFD for each escaped byte.
  size_t at = 0;
  for (const char32_t codePoint : text) {
    if (codePoint == U'\ufffd' || isEscapedByte(codePoint)) {
      at = result.find(U'\ufffd', at);
      result[at++] = codePoint;
    }
  }
  return result;
}

std::u32string mapCase(std::u32string_view original, decltype(u32_toupper) mapping) {
  const SteadyCopy steady(original);
  const std::u32string_view text = steady;
  size_t length = 0;
  uint32_t* mapped = mapping(unitsOf(text), text.size(), nullptr, nullptr, nullptr, &length);
  return adoptMapped(text, mapped, length);
}

/// Whether the first character that matters to case, such as no apostrophe or accent does, is
/// cased.
bool startsWithCased(std::ranges::range auto codePoints) {
  const auto first = std::ranges::find_if_not(codePoints, uc_is_property_case_ignorable);
  return first != codePoints.end() && uc_is_property_cased(*first);
}

/// Lowers each capital sigma by Unicode's Final_Sigma condition. The library departs from that: it
/// ends a word at an apostrophe.
std::u32string lowerSigmas(std::u32string_view text) {
  std::u32string result(text);
  for (size_t at = text.find(U'Σ'); at != std::u32string::npos; at = text.find(U'Σ', at + 1)) {
    const bool isFinal = startsWithCased(text.substr(0, at) | std::views::reverse) &&
                         !startsWithCased(text.substr(at + 1));
    result[at] = isFinal ? U'ς' : U'σ';
  }
  return result;
}

/// On ASCII, the full mapping is that of each character.
Value mapText(Value text, decltype(u32_toupper) mapping, Value (*mapCharacter)(Value)) {
  const std::u32string_view codePoints = codePointsOf(text);
  if (std::ranges::any_of(codePoints, [](char32_t each) { return each >= kAsciiLimit; }))
    return makeText(mapCase(codePoints, mapping));
  abi::Text* result = allocateText(codePoints.size());
  std::ranges::transform(codePoints, result->items(), [&](char32_t each) {
    return mapCharacter(Value::character(each)).asCharacter();
  });
  return valueOf(result);
}

} // namespace

// The library has only the full folding. Where that is longer, the simple one is the lower case,
// but for the dotted capital I, which has none.
char32_t foldCodePoint(char32_t codePoint) {
  const std::u32string folded = mapCase({&codePoint, 1}, u32_casefold);
  if (folded.size() == 1)
    return folded.front();
  return codePoint == U'İ' ? codePoint : uc_tolower(codePoint);
}

extern "C" {

Value ingot_text_upcase(Value text) {
  return mapText(text, u32_toupper, abi::ingot_char_upcase);
}

Value ingot_text_downcase(Value text) {
  if (codePointsOf(text).find(U'Σ') != std::u32string::npos)
    return makeText(mapCase(lowerSigmas(codePointsOf(text)), u32_tolower));
  return mapText(text, u32_tolower, abi::ingot_char_downcase);
}

Value ingot_text_foldcase(Value text) {
  return mapText(text, u32_casefold, abi::ingot_char_downcase);
}

Value ingot_text_titlecase(Value text) {
  return makeText(mapCase(codePointsOf(text), u32_totitle));
}

Value ingot_text_normalize(Value text, bool composes, bool isCompatible) {
  const uninorm_t canonical = composes ? UNINORM_NFC : UNINORM_NFD;
  const uninorm_t compatible = composes ? UNINORM_NFKC : UNINORM_NFKD;
  const SteadyCopy steady(codePointsOf(text));
  const std::u32string_view codePoints = steady;
  size_t length = 0;
  uint32_t* mapped = u32_normalize(isCompatible ? compatible : canonical, unitsOf(codePoints),
                                   codePoints.size(), nullptr, &length);
  return makeText(adoptMapped(codePoints, mapped, length));
}

} // extern "C"
} // namespace ingot::runtime

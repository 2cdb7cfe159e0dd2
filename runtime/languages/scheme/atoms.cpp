#include "runtime/languages/scheme/atoms.h"

#include "frontend/reader/character_names.h"
#include "frontend/reader/datum.h"
#include "frontend/reader/gensyms.h"
#include "runtime/io/port.h"
#include "runtime/numbers/decimal_digits.h"
#include "runtime/numbers/numbers.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/shapes.h"
#include "runtime/objects/strings.h"
#include "runtime/text/utf8.h"

#include <unictype.h>

#include <array>
#include <charconv>
#include <strings.h>

namespace ingot::runtime {

using abi::Value;

void appendInteger(std::string& out, int64_t number, int radix) {
  std::array<char, 20> digits{};
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, radix).ptr);
}

void appendCodePoint(std::string& out, char32_t codePoint) {
  if (codePoint < kAsciiLimit)
    return out.push_back(static_cast<char>(codePoint));
  std::array<char, kLongestEncoding> bytes{};
  out.append(bytes.data(), encode({&codePoint, 1}, bytes.data()));
}

bool isVisible(char32_t codePoint) {
  if (codePoint < kAsciiLimit)
    return codePoint > ' ' && codePoint <= '~';
  if (isEscapedByte(codePoint))
    return true;
  return uc_is_graph(codePoint) && !uc_is_property_white_space(codePoint);
}

void appendByteList(std::string& out, std::string_view bytes) {
  out += '(';
  for (size_t index = 0; index < bytes.size(); ++index) {
    if (index != 0)
      out += ' ';
    appendInteger(out, static_cast<uint8_t>(bytes[index]));
  }
  out += ')';
}

namespace {

void appendCharacterSyntax(std::string& out, char32_t codePoint) {
  out += "#\\";
  const auto* named =
      std::ranges::find(reader::kNamedCharacters, codePoint, &reader::NamedCharacter::codePoint);
  if (named != reader::kNamedCharacters.end() && named->isInR7rs) {
    out += named->name;
  } else if (isVisible(codePoint)) {
    appendCodePoint(out, codePoint);
  } else {
    out += 'x';
    appendInteger(out, codePoint, 16);
  }
}

void appendQuoted(std::string& out, std::u32string_view text, char32_t delimiter) {
  constexpr std::u32string_view kMeanings = U"\a\b\t\n\r";
  constexpr std::string_view kLetters = "abtnr";
  appendCodePoint(out, delimiter);
  for (const char32_t codePoint : text) {
    if (codePoint == delimiter || codePoint == '\\')
      out += '\\';
    if (codePoint == ' ' || isVisible(codePoint)) {
      appendCodePoint(out, codePoint);
    } else if (const size_t index = kMeanings.find(codePoint); index != std::string_view::npos) {
      out += {'\\', kLetters[index]};
    } else {
      out += "\\x";
      appendInteger(out, codePoint, 16);
      out += ';';
    }
  }
  appendCodePoint(out, delimiter);
}

/// Other readers take a token that merely starts like a number for a bad number.
bool startsLikeNumber(std::string_view name) {
  const bool hasSign = name.starts_with('+') || name.starts_with('-');
  name.remove_prefix(hasSign ? 1 : 0);
  const auto startsWith = [&](std::string_view word) {
    return name.size() >= word.size() && strncasecmp(name.data(), word.data(), word.size()) == 0;
  };
  if (hasSign && (name == "i" || name == "I" || startsWith("inf.0") || startsWith("nan.0")))
    return true;
  name.remove_prefix(name.starts_with('.') ? 1 : 0);
  return !name.empty() && name.front() >= '0' && name.front() <= '9';
}

bool needsBars(std::string_view name) {
  const auto isLetter = [](char byte) { return byte >= 'a' && byte <= 'z'; };
  const auto isUsual = [&](char byte) { return isLetter(byte) || byte == '-'; };
  if (!name.empty() && isLetter(name.front()) && std::ranges::all_of(name, isUsual))
    return false;
  if (name.empty() || name == "." || name.front() == '#' || startsLikeNumber(name))
    return true;
  constexpr std::u32string_view kSyntax = U"()[]{}\"';`,|\\";
  while (!name.empty()) {
    const auto [codePoint, width] = decodeFirst(name);
    if (!isVisible(codePoint) || kSyntax.find(codePoint) != std::string_view::npos)
      return true;
    name.remove_prefix(width);
  }
  return false;
}

void appendName(std::string& out, std::string_view name, bool escapes) {
  if (!escapes || !needsBars(name)) {
    out += name;
    return;
  }
  std::u32string text;
  for (; !name.empty(); name.remove_prefix(decodeFirst(name).width))
    text += decodeFirst(name).codePoint;
  appendQuoted(out, text, '|');
}

void appendSymbol(std::string& out, std::string_view spelling, bool escapes) {
  const std::optional<reader::GensymNames> names = reader::gensymNames(spelling);
  if (!names || !escapes)
    return appendName(out, names ? names->pretty : spelling, escapes);
  out += reader::kGensymStart;
  appendName(out, names->pretty, true);
  out += ' ';
  appendName(out, names->unique, true);
  out += '}';
}

/// For a value whose text does not show its contents.
std::string_view plainName(Value atom) {
  const Kind kind = abi::kindOf(atom);
  switch (kind) {
  case Kind::False:
    return "#f";
  case Kind::True:
    return "#t";
  case Kind::EmptyList:
    return "()";
  case Kind::Eof:
    return "#<eof>";
  case reader::kDefaultObject:
    return "#!default";
  case Kind::Tuple:
    return "#<multiple values>";
  case Kind::Port:
    return atom.as<Port>()->has(Port::kInput) ? "#<input port>" : "#<output port>";
  default:
    break;
  }
  if (!atom.isPointer())
    return "#<unspecified>";
  const abi::Header header = abi::headerOf(atom);
  if (header.format() == abi::Format::Shaped && header.shape() != 0)
    return shapeName(header.shape());
  return kCallables.contains(kind) ? "#<procedure>" : "#<object>";
}

} // namespace

void appendAtom(std::string& out, Value atom, bool escapes) {
  const Kind kind = abi::kindOf(atom);
  if (kind == Kind::Fixnum)
    out += DecimalDigits(atom.asFixnum()).view();
  else if (kNumbers.contains(kind))
    out += formatNumber(atom);
  else if (kind == Kind::Symbol)
    appendSymbol(out, abi::bytesOf(atom), escapes);
  else if (kind == Kind::Char && escapes)
    appendCharacterSyntax(out, atom.asCharacter());
  else if (kind == Kind::Char)
    appendCodePoint(out, atom.asCharacter());
  else if (kind == Kind::Text && escapes)
    appendQuoted(out, codePointsOf(atom), '"');
  else if (kind == Kind::Text)
    out += encode(codePointsOf(atom));
  else if (kind == Kind::Bytevector)
    appendByteList(out += "#u8", abi::bytesOf(atom));
  else if (kind == Kind::String && isFlat(atom))
    out += abi::bytesOf(atom);
  else
    out += plainName(atom);
}

} // namespace ingot::runtime

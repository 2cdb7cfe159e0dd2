#include "frontend/reader/scheme_lexer.h"

#include "frontend/reader/character_names.h"
#include "frontend/reader/gensyms.h"
#include "frontend/reader/item_types.h"
#include "frontend/reader/number_syntax.h"
#include "frontend/support/encoding.h"

#include <unicase.h>
#include <unictype.h>
#include <unistr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

namespace ingot::reader {
namespace {

constexpr char32_t kEnd = CharacterSource::kEnd;
constexpr char32_t kNextLine = 0x85;
constexpr char32_t kLineSeparator = 0x2028;
constexpr char32_t kParagraphSeparator = 0x2029;
/// A few characters, as in `#1000(0)`, must not be able to fill the memory.
constexpr uint32_t kMaxStatedLength = 1'000'000;

bool isWhitespace(char32_t character) {
  if (character < 0x80)
    return character == ' ' || (character >= '\t' && character <= '\r');
  return uc_is_property_white_space(character);
}

constexpr bool asciiEndsWord(char character, Dialect dialect) {
  const auto isAmong = [=](std::string_view set) {
    return set.find(character) != std::string_view::npos;
  };
  return isAmong(" \t\n\v\f\r()[]{}\";|\\") || (dialect != Dialect::R7rs && character == '#') ||
         (dialect == Dialect::ChezScheme && isAmong("'`,"));
}

/// By dialect, and then by character.
constexpr auto kWordEnds = [] {
  std::array<std::array<bool, 0x80>, 3> table{};
  for (size_t dialect = 0; dialect < table.size(); ++dialect)
    for (size_t code = 0; code < table[dialect].size(); ++code)
      table[dialect][code] = asciiEndsWord(static_cast<char>(code), static_cast<Dialect>(dialect));
  return table;
}();

bool endsWord(char32_t character, Dialect dialect) {
  if (character < 0x80)
    return kWordEnds[static_cast<size_t>(dialect)][character];
  return character == kEnd || isWhitespace(character);
}

bool endsComment(char32_t character, Dialect dialect) {
  if (character == kNextLine || character == kLineSeparator || character == kParagraphSeparator)
    return dialect == Dialect::R6rs;
  return character == kEnd || character == '\n' || character == '\r';
}

bool isDigit(char32_t character) {
  return character >= '0' && character <= '9';
}

bool isLetter(char32_t character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

void append(std::string& text, char32_t codePoint) {
  if (codePoint < 0x80)
    return text.push_back(static_cast<char>(codePoint));
  if (isEscapedByte(codePoint))
    return text.push_back(unescapeByte(codePoint));
  std::array<uint8_t, 4> bytes{};
  int count = u8_uctomb(bytes.data(), codePoint, bytes.size());
  text.append(bytes.begin(), bytes.begin() + std::max(count, 0));
}

std::string foldValidText(std::string_view text) {
  size_t length = 0;
  uint8_t* bytes = u8_casefold(reinterpret_cast<const uint8_t*>(text.data()), text.size(), nullptr,
                               nullptr, nullptr, &length);
  std::string result(bytes, bytes + length);
  std::free(bytes);
  return result;
}

/// Bytes that are not UTF-8 stay as they are.
std::string foldCase(std::string_view text) {
  std::string result;
  while (true) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
    const uint8_t* fault = u8_check(bytes, text.size());
    if (fault == nullptr)
      return result + foldValidText(text);
    result += foldValidText(text.substr(0, fault - bytes)) + static_cast<char>(*fault);
    text.remove_prefix(fault - bytes + 1);
  }
}

std::optional<uint32_t> valueOfDigits(std::string_view digits, int radix) {
  uint32_t value = 0;
  const char* end = digits.data() + digits.size();
  auto [rest, error] = std::from_chars(digits.data(), end, value, radix);
  if (error != std::errc() || rest != end)
    return std::nullopt;
  return value;
}

std::optional<char32_t> scalarFromHex(std::string_view digits) {
  const std::optional<uint32_t> value = valueOfDigits(digits, 16);
  if (!value || (*value >= 0xd800 && *value < 0xe000) || *value > 0x10ffff)
    return std::nullopt;
  return *value;
}

/// Chez Scheme has three digits for a code below 256.
std::optional<char32_t> scalarFromOctal(std::string_view digits) {
  const std::optional<uint32_t> value = valueOfDigits(digits, 8);
  if (!value || digits.size() != 3 || *value > UINT8_MAX)
    return std::nullopt;
  return *value;
}

} // namespace

bool isR6rsSymbolCharacter(char32_t character, bool isFirst) {
  constexpr std::u32string_view kInitials = U"!$%&*/:<=>?^_~";
  constexpr std::u32string_view kSubsequents = U"0123456789+-.@";
  return isLetter(character) || character >= 0x80 ||
         kInitials.find(character) != std::u32string_view::npos ||
         (!isFirst && kSubsequents.find(character) != std::u32string_view::npos);
}

bool isR6rsSymbol(std::string_view name) {
  if (name.empty())
    return false;
  const bool startsWell =
      name.starts_with("->") || isR6rsSymbolCharacter(static_cast<uint8_t>(name.front()), true);
  if (!startsWell)
    return name == "+" || name == "-" || name == "...";
  return std::ranges::all_of(name, [](uint8_t byte) { return isR6rsSymbolCharacter(byte, false); });
}

Token SchemeLexer::next() {
  while (true) {
    source_.takeSome(isWhitespace);
    while (isWhitespace(source_.peek()))
      source_.advance();
    start_ = source_.offset();
    if (takeIf('('))
      return token(TokenKind::OpenList);
    if (takeIf(')'))
      return token(TokenKind::Close);
    if (takeIf('['))
      return token(TokenKind::OpenBracket);
    if (takeIf(']'))
      return token(TokenKind::CloseBracket);

    malformed_.reset();
    std::optional<Token> found = scan();
    if (!found)
      continue;
    if (malformed_)
      return {TokenKind::Error, {.span = {file_, *malformed_, 1}, .text = "invalid UTF-8"}};
    return std::move(*found);
  }
}

std::string_view SchemeLexer::nextPlain() {
  source_.peek();
  source_.takeSome([](char32_t character) { return isWhitespace(character); });
  const std::string_view ahead = source_.ahead();
  if (ahead.empty())
    return {};
  const char first = ahead.front();
  if (first == '(' || first == ')') {
    source_.skip(1);
    return ahead.substr(0, 1);
  }
  if (first == '#' || first == '\'' || first == '`' || first == ',' || foldsCase_ || isStrict())
    return {};

  const auto& wordEnds = kWordEnds[static_cast<size_t>(dialect_)];
  const auto* end = std::ranges::find_if(
      ahead, [&](uint8_t byte) { return byte >= wordEnds.size() || wordEnds[byte]; });
  const std::string_view word(ahead.begin(), end);
  if (end == ahead.end() || static_cast<uint8_t>(*end) >= wordEnds.size() || *end == '\\' ||
      *end == '|' || word == ".")
    return {};
  source_.skip(word.size());
  return word;
}

std::optional<Token> SchemeLexer::scan() {
  const char32_t first = source_.peek();
  if (first == kEnd)
    return token(TokenKind::End);
  if (isLetter(first))
    return symbol(takeWord(dialect_));
  if (takeIf('\''))
    return token(TokenKind::Abbreviation, "quote");
  if (takeIf('`'))
    return token(TokenKind::Abbreviation, "quasiquote");
  if (takeIf(','))
    return token(TokenKind::Abbreviation, takeIf('@') ? "unquote-splicing" : "unquote");
  if (takeIf('"'))
    return string();
  if (takeIf('#'))
    return afterHash();
  if (takeIf(';')) {
    source_.takeSome([](char32_t character) { return !endsComment(character, Dialect::R7rs); });
    while (!endsComment(source_.peek(), dialect_))
      source_.advance();
    return std::nullopt;
  }
  if (takeIf('{') || takeIf('}'))
    return extension("a brace", atom(DatumKind::Symbol, {static_cast<char>(first)}));
  return numberOrSymbol();
}

std::optional<Token> SchemeLexer::afterHash() {
  if (takeIf('('))
    return token(TokenKind::OpenVector);
  if (takeIf('\''))
    return token(TokenKind::Abbreviation, "syntax");
  if (takeIf('`'))
    return token(TokenKind::Abbreviation, "quasisyntax");
  if (takeIf(','))
    return token(TokenKind::Abbreviation, takeIf('@') ? "unsyntax-splicing" : "unsyntax");
  if (takeIf(';'))
    return token(TokenKind::SkipDatum);
  if (takeIf('|'))
    return blockComment();
  if (takeIf('!'))
    return directive();
  if (takeIf('\\'))
    return character();
  if (takeIf('%'))
    return extension("'#%'", token(TokenKind::Abbreviation, "$primitive"));
  if (takeIf('{'))
    return extension("a gensym", gensym());
  if (takeIf('&'))
    return token(TokenKind::Error, "a box has no literal; call 'box'");
  if (isDigit(source_.peek()))
    return extension("a digit after '#'", afterDigits());
  return hashWord();
}

Token SchemeLexer::hashWord() {
  std::string word = "#" + takeWord(Dialect::R6rs);
  // A number may have two prefixes.
  if (word.size() == 2 && parseNumber(word + '0') && takeIf('#'))
    word += '#' + takeWord(Dialect::R6rs);
  if (parseNumber(word))
    return number(std::move(word));

  const std::string name = word == "#t" || word == "#f" ? word : foldCase(word);
  if (name == "#t" || name == "#f")
    return atom(DatumKind::Boolean, {}, name == "#t");
  if (name == "#true" || name == "#false")
    return extension("'" + word + "'", atom(DatumKind::Boolean, {}, name == "#true"));
  if (name == "#vu8" && takeIf('('))
    return token(TokenKind::OpenBytevector);
  const auto* type = std::ranges::find(kItemTypes, name.substr(1), &ItemType::tag);
  if (type != kItemTypes.end() && takeIf('(')) {
    Token open = token(TokenKind::OpenBytevector);
    open.datum.scalar = static_cast<char32_t>(type - kItemTypes.begin());
    return extension("'" + name + "'", std::move(open));
  }
  // The keywords of other systems are read, so that the form around them can be named.
  if (word.starts_with("#:"))
    return extension("'#:'", atom(DatumKind::Symbol, word));
  return token(TokenKind::Error, "unknown syntax '" + word + "'");
}

std::optional<Token> SchemeLexer::blockComment() {
  for (size_t depth = 1; depth > 0;) {
    const char32_t next = take();
    if (next == kEnd) {
      malformed_.reset();
      return token(TokenKind::Unfinished, "this comment is never closed");
    }
    if (next == '#' && takeIf('|'))
      ++depth;
    else if (next == '|' && takeIf('#'))
      --depth;
  }
  return std::nullopt;
}

std::optional<Token> SchemeLexer::directive() {
  const std::string word = "#!" + foldCase(takeWord(Dialect::R6rs));
  if (word == "#!optional" || word == "#!rest")
    return extension("'" + word + "'", atom(DatumKind::Symbol, word));
  if (word == "#!eof" || word == "#!default") {
    const Kind kind = word == "#!eof" ? Kind::Eof : kDefaultObject;
    return extension("'" + word + "'",
                     atom(DatumKind::Singleton, word, static_cast<char32_t>(kind)));
  }

  if (word == "#!r7rs")
    dialect_ = Dialect::R7rs;
  else if (word == "#!r6rs")
    dialect_ = Dialect::R6rs;
  else if (word == "#!chezscheme")
    dialect_ = Dialect::ChezScheme;
  else if (word == "#!fold-case" || word == "#!no-fold-case")
    foldsCase_ = word == "#!fold-case";
  else
    return token(TokenKind::Error, "unknown directive '" + word + "'");
  return std::nullopt;
}

Token SchemeLexer::character() {
  const char32_t first = take();
  if (first == kEnd)
    return token(TokenKind::Unfinished, "expected a character after '#\\'");
  if (endsWord(first, Dialect::R7rs) || endsWord(source_.peek(), Dialect::ChezScheme))
    return atom(DatumKind::Character, {}, first);

  std::string name;
  append(name, first);
  name = folded(name + takeWord(Dialect::ChezScheme));
  const std::string written = "'#\\" + name + "'";
  auto named = std::ranges::find(kNamedCharacters, name, &NamedCharacter::name);
  if (named != kNamedCharacters.end()) {
    const Token found = atom(DatumKind::Character, {}, named->codePoint);
    return named->isInR6rs ? found : extension(written, found);
  }
  named = std::ranges::find(kNamedCharacters, foldCase(name), &NamedCharacter::name);
  if (named != kNamedCharacters.end())
    return extension(written, atom(DatumKind::Character, {}, named->codePoint));
  if (first == 'x' || first == 'X')
    if (auto scalar = scalarFromHex(std::string_view(name).substr(1)))
      return atom(DatumKind::Character, {}, *scalar);
  if (auto scalar = scalarFromOctal(name))
    return extension(written, atom(DatumKind::Character, {}, *scalar));
  return token(TokenKind::Error, "unknown character " + written);
}

/// The digits are a label, a length, a radix, or the level of optimisation for a primitive.
Token SchemeLexer::afterDigits() {
  std::string digits;
  while (isDigit(source_.peek())) {
    if (digits == "0")
      digits.clear();
    append(digits, take());
  }
  if (takeIf('='))
    return token(TokenKind::Label, std::move(digits));
  if (takeIf('#'))
    return token(TokenKind::Reference, std::move(digits));
  if (takeIf('%'))
    return token(TokenKind::Abbreviation, "$primitive");

  const std::string letters = takeWord(Dialect::R7rs);
  if (std::string word = '#' + digits + letters; parseNumber(word))
    return number(std::move(word));
  if ((!letters.empty() && letters != "vu8") || !takeIf('('))
    return token(TokenKind::Error, "expected '=' or '#' after a datum label");

  const std::optional<uint32_t> length = valueOfDigits(digits, 10);
  if (!length || *length > kMaxStatedLength)
    return token(TokenKind::Error, "this length is too large for a literal");
  Token open = token(letters.empty() ? TokenKind::OpenVector : TokenKind::OpenBytevector);
  open.length = length;
  return open;
}

Token SchemeLexer::gensym() {
  std::array<std::string, 2> names;
  for (std::string& name : names) {
    while (isWhitespace(source_.peek()))
      source_.advance();
    const char32_t first = source_.peek();
    if (first != '|' && first != '\\' && endsWord(first, Dialect::R7rs))
      return token(first == kEnd ? TokenKind::Unfinished : TokenKind::Error,
                   "expected two names after '#{'");
    Token part = symbol(takeWord(Dialect::R7rs));
    if (part.kind != TokenKind::Atom)
      return part;
    name = std::move(part.datum.text);
  }
  if (!takeIf('}'))
    return token(TokenKind::Error, "expected '}' after the names of a gensym");
  return atom(DatumKind::Symbol, spellGensym({names[0], names[1]}));
}

Token SchemeLexer::numberOrSymbol() {
  std::string word = takeWord(dialect_);
  if (source_.peek() == '\\')
    return symbol(std::move(word));
  if (word == ".")
    return token(TokenKind::Dot);
  return parseNumber(word) ? number(std::move(word)) : symbol(std::move(word));
}

/// The word is a number, and goes on if a mantissa's width follows.
Token SchemeLexer::number(std::string&& word) {
  if (source_.peek() != '|')
    return atom(DatumKind::Number, std::move(word));
  while (takeIf('|'))
    word += '|' + takeWord(dialect_);
  if (!parseNumber(word))
    return token(TokenKind::Error, "expected the width of a mantissa after '|'");
  return atom(DatumKind::Number, std::move(word));
}

Token SchemeLexer::symbol(std::string&& start) {
  if (!isStrict() && source_.peek() != '\\' && source_.peek() != '|')
    return atom(DatumKind::Symbol, folded(std::move(start)));

  // The symbol with a letter in place of each escape, for R6RS's grammar to judge.
  std::string outline = isStrict() ? start : "";
  std::string name = folded(std::move(start));
  for (bool isFirst = name.empty();; isFirst = false) {
    if (takeIf('\\')) {
      if (std::optional<Token> error = symbolEscape(name))
        return std::move(*error);
      outline += 'x';
    } else if ((isFirst || dialect_ == Dialect::ChezScheme) && takeIf('|')) {
      if (std::optional<Token> error = quoted('|', name))
        return std::move(*error);
      if (dialect_ != Dialect::ChezScheme)
        return extension("a symbol between bars", atom(DatumKind::Symbol, std::move(name)));
    } else {
      break;
    }
    std::string more = takeWord(dialect_);
    outline += more;
    name += folded(std::move(more));
  }
  if (isStrict() && !isR6rsSymbol(outline))
    return extension("the symbol '" + name + "'", {});
  return atom(DatumKind::Symbol, std::move(name));
}

Token SchemeLexer::string() {
  std::string text;
  if (std::optional<Token> error = quoted('"', text))
    return std::move(*error);
  return atom(DatumKind::String, std::move(text));
}

std::optional<Token> SchemeLexer::quoted(char32_t delimiter, std::string& text) {
  const bool isString = delimiter == '"';
  const bool hasEscapes = isString || dialect_ != Dialect::ChezScheme;
  const auto isPlain = [=](char32_t next) {
    return next != delimiter && next != '\\' && next != '\r';
  };
  while (true) {
    text += source_.takeSome(isPlain);
    if (takeIf(delimiter))
      return std::nullopt;
    if (takeLineEnding()) {
      text += '\n';
      continue;
    }
    const char32_t next = take();
    if (next == kEnd) {
      const std::string what = isString ? "string" : "symbol";
      return token(TokenKind::Unfinished, "this " + what + " is never closed");
    }
    if (next != '\\' || !hasEscapes)
      append(text, next);
    else if (std::optional<Token> error = escape(text))
      return error;
  }
}

std::optional<Token> SchemeLexer::escape(std::string& text) {
  constexpr std::u32string_view kLetters = U"abtnvfr\"\\|'";
  constexpr std::string_view kMeanings = "\a\b\t\n\v\f\r\"\\|'";
  const uint32_t backslash = source_.offset() - 1;

  const std::u32string_view letters =
      isStrict() ? kLetters.substr(0, kLetters.find('|')) : kLetters;
  if (size_t index = letters.find(source_.peek()); index != std::u32string_view::npos) {
    source_.advance();
    text.push_back(kMeanings[index]);
    return std::nullopt;
  }
  if (takeIf('x') || takeIf('X'))
    return hexEscape(backslash, text);

  if (isDigit(source_.peek()) && !isStrict()) {
    std::string digits;
    while (digits.size() < 3 && isDigit(source_.peek()))
      append(digits, take());
    const std::optional<char32_t> scalar = scalarFromOctal(digits);
    if (!scalar)
      return errorFrom(backslash, "expected a character's code as three octal digits after '\\'");
    append(text, *scalar);
    return std::nullopt;
  }

  auto skipBlanks = [this] {
    while (source_.peek() == ' ' || source_.peek() == '\t')
      source_.advance();
  };
  skipBlanks();
  if (!takeLineEnding() && source_.peek() != kEnd)
    return errorFrom(backslash, "unknown escape sequence");
  skipBlanks();
  return std::nullopt;
}

std::optional<Token> SchemeLexer::hexEscape(uint32_t backslash, std::string& text) {
  const std::optional<char32_t> scalar = scalarFromHex(takeWord(Dialect::R7rs));
  if (!scalar || !takeIf(';'))
    return errorFrom(backslash, "expected a character's code in hexadecimal and ';' after '\\x'");
  append(text, *scalar);
  return std::nullopt;
}

std::optional<Token> SchemeLexer::symbolEscape(std::string& text) {
  const uint32_t backslash = source_.offset() - 1;
  if (takeIf('x'))
    return hexEscape(backslash, text);
  if (source_.peek() == kEnd)
    return token(TokenKind::Unfinished, "expected a character after '\\'");
  if (isStrict())
    return errorFrom(backslash, "unknown escape sequence");
  append(text, take());
  return std::nullopt;
}

char32_t SchemeLexer::take() {
  const char32_t next = source_.peek();
  if (next == CharacterSource::kMalformed && !malformed_)
    malformed_ = source_.offset();
  if (next != kEnd)
    source_.advance();
  return next;
}

bool SchemeLexer::takeIf(char32_t expected) {
  if (source_.peek() != expected)
    return false;
  source_.advance();
  return true;
}

bool SchemeLexer::takeLineEnding() {
  const bool hasReturn = takeIf('\r');
  if (takeIf('\n') || (isStrict() && takeIf(kNextLine)))
    return true;
  return hasReturn || (isStrict() && takeIf(kLineSeparator));
}

std::string SchemeLexer::takeWord(Dialect delimiters) {
  const auto continuesWord = [=](char32_t character) { return !endsWord(character, delimiters); };
  std::string word(source_.takeSome(continuesWord));
  while (continuesWord(source_.peek()))
    append(word, take());
  return word;
}

std::string SchemeLexer::folded(std::string&& word) const {
  return foldsCase_ ? foldCase(word) : std::move(word);
}

Token SchemeLexer::extension(std::string_view what, Token accepted) const {
  if (!isStrict())
    return accepted;
  return token(TokenKind::Error, std::string(what) + " is not allowed after #!r6rs");
}

Token SchemeLexer::token(TokenKind kind, std::string text) const {
  return {kind, {.span = {file_, start_, source_.offset() - start_}, .text = std::move(text)}};
}

Token SchemeLexer::atom(DatumKind kind, std::string text, char32_t scalar) const {
  Token result = token(TokenKind::Atom, std::move(text));
  result.datum.kind = kind;
  result.datum.scalar = scalar;
  return result;
}

Token SchemeLexer::errorFrom(uint32_t start, std::string message) const {
  Token result = token(TokenKind::Error, std::move(message));
  result.datum.span = {file_, start, source_.offset() - start};
  return result;
}

} // namespace ingot::reader

#include "frontend/jellyfish/lexer.h"

#include <algorithm>

namespace ingot::jellyfish {
namespace {

using reader::DatumKind;
using reader::Token;
using reader::TokenKind;

bool isDigit(char byte) {
  return byte >= '0' && byte <= '9';
}

bool isInSymbol(char byte) {
  const bool isLetter = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
  return isLetter || isDigit(byte) ||
         std::string_view("+-*/?=<>_|").find(byte) != std::string_view::npos;
}

/// The offset of the first byte from `start` on that does not pass the test.
size_t endOfRun(std::string_view text, size_t start, bool (*test)(char)) {
  return std::find_if_not(text.begin() + start, text.end(), test) - text.begin();
}

size_t findClosingQuote(std::string_view text) {
  size_t offset = 1;
  while (offset < text.size() && text[offset] != '"')
    offset += text[offset] == '\\' ? 2 : 1;
  return offset;
}

} // namespace

Token Lexer::scan() {
  switch (const char first = rest().front()) {
  case '\'':
    return token(1, TokenKind::Abbreviation, "quote");
  case '"':
    return string(findClosingQuote(rest()));
  case '#':
    return afterHash();
  default:
    return isInSymbol(first) ? numberOrSymbol() : strayCharacter();
  }
}

Token Lexer::afterHash() {
  const std::string_view text = rest();
  if (text.starts_with("#t") || text.starts_with("#f"))
    return atom(2, DatumKind::Boolean, {}, text[1] == 't' ? 1 : 0);
  if (text.starts_with("#\\") && text.size() > 2)
    return atom(3, DatumKind::Character, {}, static_cast<uint8_t>(text[2]));
  return token(1, TokenKind::Error, "expected #t, #f, or #\\ and a character");
}

/// The longer match wins, and an integer wins a tie: `-5` is an integer, and `-5a` a symbol.
Token Lexer::numberOrSymbol() {
  const std::string_view text = rest();
  if (isDigit(text.front()))
    return integer(endOfRun(text, 0, isDigit));
  const std::string_view word = text.substr(0, endOfRun(text, 0, isInSymbol));
  if (word.size() > 1 && word.front() == '-' && endOfRun(word, 1, isDigit) == word.size())
    return integer(word.size());
  return word == "nil" ? atom(word.size(), DatumKind::List, {})
                       : atom(word.size(), DatumKind::Symbol, word);
}

Token Lexer::strayCharacter() {
  const char first = rest().front();
  if (isContinuationByte(first))
    return token(1, TokenKind::Error, "unexpected byte; #\\ takes one byte only");
  const bool isVisible = first > ' ' && first <= '~';
  return token(endOfRun(rest(), 1, isContinuationByte), TokenKind::Error,
               isVisible ? std::string("unexpected '") + first + "'" : "unexpected character");
}

} // namespace ingot::jellyfish

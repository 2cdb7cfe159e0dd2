#include "frontend/lox/scanner.h"

#include <utility>

namespace ingot::lox {
namespace {

using enum TokenKind;

constexpr std::pair<std::string_view, TokenKind> kKeywords[] = {
    {"and", And},   {"class", Class}, {"else", Else},     {"false", False},
    {"for", For},   {"fun", Fun},     {"if", If},         {"nil", Nil},
    {"or", Or},     {"print", Print}, {"return", Return}, {"super", Super},
    {"this", This}, {"true", True},   {"var", Var},       {"while", While},
};

/// Each comes before its own prefixes.
constexpr std::pair<std::string_view, TokenKind> kPunctuation[] = {
    {"(", LeftParen},     {")", RightParen}, {"{", LeftBrace},  {"}", RightBrace},  {",", Comma},
    {".", Dot},           {";", Semicolon},  {"-", Minus},      {"+", Plus},        {"/", Slash},
    {"*", Star},          {"!=", BangEqual}, {"!", Bang},       {"==", EqualEqual}, {"=", Equal},
    {">=", GreaterEqual}, {">", Greater},    {"<=", LessEqual}, {"<", Less},
};

bool isBlank(char c) {
  return c == ' ' || c == '\t' || c == '\f' || c == '\r' || c == '\n';
}
bool isDigit(char c) {
  return c >= '0' && c <= '9';
}
bool isLetter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

} // namespace

std::vector<std::string_view> keywords() {
  std::vector<std::string_view> spellings;
  for (auto [spelling, kind] : kKeywords)
    spellings.push_back(spelling);
  return spellings;
}

Token Scanner::next() {
  while (true) {
    skipBlanks();
    start_ = offset_;
    if (std::optional<Token> token = scan())
      return *token;
  }
}

char Scanner::peek(size_t ahead) const {
  return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0';
}

bool Scanner::match(std::string_view expected) {
  if (!text_.substr(offset_).starts_with(expected))
    return false;
  offset_ += expected.size();
  return true;
}

void Scanner::skipWhile(bool (*belongs)(char)) {
  while (offset_ < text_.size() && belongs(text_[offset_]))
    ++offset_;
}

void Scanner::skipBlanks() {
  for (skipWhile(isBlank); match("//"); skipWhile(isBlank))
    skipWhile([](char c) { return c != '\n'; });
}

Token Scanner::finish(TokenKind kind) const {
  uint32_t length = offset_ - start_;
  return {kind, {file_, start_, length}, text_.substr(start_, length)};
}

std::optional<Token> Scanner::scan() {
  if (offset_ == text_.size())
    return finish(End);
  if (isLetter(peek()))
    return word();
  if (isDigit(peek()))
    return number();
  if (match("\""))
    return string();
  for (auto [spelling, kind] : kPunctuation) {
    if (match(spelling))
      return finish(kind);
  }

  ++offset_;
  skipWhile(isContinuationByte);
  diagnostics_.error({file_, start_, offset_ - start_}, "Unexpected character.");
  return std::nullopt;
}

std::optional<Token> Scanner::string() {
  skipWhile([](char c) { return c != '"'; });
  if (match("\""))
    return finish(String);
  diagnostics_.error({file_, offset_, 0}, "Unterminated string.")
      .note({file_, start_, 1}, "The string starts here.");
  return std::nullopt;
}

Token Scanner::number() {
  skipWhile(isDigit);
  if (isDigit(peek(1)) && match("."))
    skipWhile(isDigit);
  return finish(Number);
}

Token Scanner::word() {
  skipWhile([](char c) { return isLetter(c) || isDigit(c); });
  Token token = finish(Identifier);
  for (auto [spelling, kind] : kKeywords) {
    if (token.text == spelling)
      token.kind = kind;
  }
  return token;
}

} // namespace ingot::lox

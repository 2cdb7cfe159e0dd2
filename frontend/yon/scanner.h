// From text to tokens. Comments and parentheses leave none.
#pragma once

#include "frontend/support/diagnostics.h"

#include <string_view>
#include <vector>

namespace ingot::yon {

enum class TokenKind : uint8_t {
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Colon,
  Semicolon,
  Number,
  String,
  Identifier,
  End,
};

struct Token {
  TokenKind kind;
  Span span;
  /// Of a string, without its quotes.
  std::string_view text;
  /// Whether it is outside all brackets, braces and definitions. A closing token is inside.
  bool isOutermost;
};

struct Scan {
  /// The last is End.
  std::vector<Token> tokens;
  /// Whether the text ends within a string, an effect comment, brackets or a definition.
  bool isUnfinished = false;
};

Scan scan(FileId file, std::string_view text, Diagnostics& diagnostics);

} // namespace ingot::yon

// Cuts SimpleLanguage and NMSL into tokens.
#pragma once

#include "frontend/support/source.h"

#include <string>
#include <string_view>
#include <vector>

namespace ingot::sl {

enum class Dialect : uint8_t { Simple, Nmsl };

// clang-format off
enum class TokenKind : uint8_t {
  LeftParen, RightParen, LeftBrace, RightBrace, LeftBracket, RightBracket,
  Comma, Dot, Semicolon, Assign,
  Or, And, Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual, Plus, Minus, Star, Slash,
  Name, Number, String,
  Function, If, Else, While, Break, Continue, Return, Debugger,
  // Only in NMSL.
  Percent, Caret, Bang, Colon, DotDot, Arrow, Label, Import, Load, Await, True, False, Null,
  // Text that is no token, and a comment that the file ends in.
  Invalid, OpenComment,
  End,
};
// clang-format on

struct Token {
  TokenKind kind = TokenKind::End;
  Span span;
  /// Points into the source.
  std::string_view text;
  /// The bytes of a string, or what is wrong with text that is no token.
  std::string value;
};

/// The last token is End.
std::vector<Token> scan(FileId file, std::string_view text, Dialect dialect);

std::vector<std::string_view> keywordsOf(Dialect dialect);

} // namespace ingot::sl

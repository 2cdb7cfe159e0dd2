// Cuts Lox source into tokens.
#pragma once

#include "frontend/support/diagnostics.h"
#include "frontend/support/source.h"

#include <optional>
#include <string_view>

namespace ingot::lox {

// clang-format off
enum class TokenKind : uint8_t {
  LeftParen, RightParen, LeftBrace, RightBrace, Comma, Dot, Semicolon,
  Minus, Plus, Slash, Star, Bang, Equal,
  BangEqual, EqualEqual, Greater, GreaterEqual, Less, LessEqual,
  Identifier, String, Number,
  And, Class, Else, False, For, Fun, If, Nil, Or, Print, Return, Super, This, True, Var, While,
  End,
};
// clang-format on

struct Token {
  TokenKind kind = TokenKind::End;
  Span span;
  /// Points into the source.
  std::string_view text;
};

std::vector<std::string_view> keywords();

class Scanner {
public:
  Scanner(FileId file, std::string_view text, Diagnostics& diagnostics)
      : file_(file), text_(text), diagnostics_(diagnostics) {}

  /// Reports and drops anything on the way that is no token. Gives End again and again.
  Token next();

private:
  char peek(size_t ahead = 0) const;
  bool match(std::string_view expected);
  void skipWhile(bool (*belongs)(char));
  void skipBlanks();
  /// The text since the start of the token.
  Token finish(TokenKind kind) const;

  std::optional<Token> scan();
  std::optional<Token> string();
  Token number();
  Token word();

  FileId file_;
  std::string_view text_;
  Diagnostics& diagnostics_;
  uint32_t start_ = 0;
  uint32_t offset_ = 0;
};

} // namespace ingot::lox

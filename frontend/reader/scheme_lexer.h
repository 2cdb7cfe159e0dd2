// The lexical syntax of R7RS Scheme.
#pragma once

#include "frontend/reader/character_source.h"
#include "frontend/reader/reader.h"

#include <array>

namespace ingot::reader {

struct NamedCharacter {
  std::string_view name;
  char32_t codePoint;
};

/// What may follow `#\`.
inline constexpr std::array<NamedCharacter, 9> kNamedCharacters = {{
    {"alarm", 0x07},
    {"backspace", 0x08},
    {"delete", 0x7f},
    {"escape", 0x1b},
    {"newline", 0x0a},
    {"null", 0x00},
    {"return", 0x0d},
    {"space", 0x20},
    {"tab", 0x09},
}};

/// It looks at most one character beyond a token, and at none beyond a closing delimiter.
class SchemeLexer final : public Lexer {
public:
  explicit SchemeLexer(CharacterSource& source, FileId file = {}, bool foldsCase = false)
      : source_(source), file_(file), foldsCase_(foldsCase) {}

  Token next() override;

  /// As `#!fold-case` and `#!no-fold-case` have left it. A port keeps this between reads.
  bool foldsCase() const { return foldsCase_; }

private:
  /// These give nothing for a comment or a directive.
  std::optional<Token> scan();
  std::optional<Token> afterHash();
  std::optional<Token> blockComment();
  std::optional<Token> directive();

  Token character();
  Token label();
  Token numberOrSymbol();
  Token quoted(char32_t delimiter, DatumKind kind);
  /// Gives a token only for an error.
  std::optional<Token> escape(std::string& text);

  char32_t take();
  bool takeIf(char32_t expected);
  std::string takeWord();
  std::string folded(std::string word) const;

  Token token(TokenKind kind, std::string text = {}) const;
  Token atom(DatumKind kind, std::string text, char32_t scalar = 0) const;
  Token errorFrom(uint32_t start, std::string message) const;

  CharacterSource& source_;
  FileId file_;
  bool foldsCase_;
  uint32_t start_ = 0;
  /// The offset of the first bytes in this token that are not UTF-8.
  std::optional<uint32_t> malformed_;
};

} // namespace ingot::reader

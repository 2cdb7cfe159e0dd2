// The lexical syntax of Scheme: that of R7RS, with what R6RS and Chez Scheme add to it.
#pragma once

#include "frontend/reader/character_source.h"
#include "frontend/reader/reader.h"

namespace ingot::reader {

/// Each is chosen by the directive with its name.
enum class Dialect : uint8_t {
  /// Everything is accepted. Where the dialects disagree, R7RS decides.
  R7rs,
  /// Only what R6RS has.
  R6rs,
  /// Everything is accepted, and Chez Scheme decides: `#` and the quotation marks end a symbol,
  /// bars may enclose any part of one, and a backslash between them stands for itself.
  ChezScheme,
};

/// Whether R6RS lets a symbol have this character with no escape, at its start or else later on.
bool isR6rsSymbolCharacter(char32_t character, bool isFirst);
/// The same, for a whole symbol.
bool isR6rsSymbol(std::string_view name);

/// It looks at most one character beyond a token, and at none beyond a closing delimiter.
class SchemeLexer final : public Lexer {
public:
  explicit SchemeLexer(CharacterSource& source, FileId file = {}, bool foldsCase = false,
                       Dialect dialect = Dialect::R7rs)
      : source_(source), file_(file), foldsCase_(foldsCase), dialect_(dialect) {}

  Token next() override;
  /// A quick way to take the commonest tokens: a parenthesis, or a word that is a number or else a
  /// symbol just as it is written. The text lies in the source's window. If it is empty, the token
  /// is left for `next`.
  std::string_view nextPlain();

  /// As directives have left them. A port keeps these between reads.
  bool foldsCase() const { return foldsCase_; }
  Dialect dialect() const { return dialect_; }

private:
  /// These give nothing for a comment or a directive.
  std::optional<Token> scan();
  std::optional<Token> afterHash();
  std::optional<Token> blockComment();
  std::optional<Token> directive();

  Token hashWord();
  Token afterDigits();
  Token character();
  Token gensym();
  Token numberOrSymbol();
  Token number(std::string&& word);
  Token symbol(std::string&& start);
  Token string();

  /// These add to `text`, and give a token only for an error.
  std::optional<Token> quoted(char32_t delimiter, std::string& text);
  std::optional<Token> escape(std::string& text);
  std::optional<Token> hexEscape(uint32_t backslash, std::string& text);
  std::optional<Token> symbolEscape(std::string& text);

  char32_t take();
  bool takeIf(char32_t expected);
  bool takeLineEnding();
  /// Takes characters up to a delimiter or a backslash.
  std::string takeWord(Dialect delimiters);
  std::string folded(std::string&& word) const;

  bool isStrict() const { return dialect_ == Dialect::R6rs; }
  /// Gives the token, or an error if the input is held to R6RS.
  Token extension(std::string_view what, Token accepted) const;
  Token token(TokenKind kind, std::string text = {}) const;
  Token atom(DatumKind kind, std::string text, char32_t scalar = 0) const;
  Token errorFrom(uint32_t start, std::string message) const;

  CharacterSource& source_;
  FileId file_;
  bool foldsCase_;
  Dialect dialect_;
  uint32_t start_ = 0;
  /// The offset of the first bytes in this token that are not UTF-8.
  std::optional<uint32_t> malformed_;
};

} // namespace ingot::reader

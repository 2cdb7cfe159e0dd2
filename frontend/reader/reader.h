// Builds data from tokens, with an explicit stack. A language brings its own lexer:
//
//   TextSource source(text);
//   SchemeLexer lexer(source, file);
//   Data data;
//   ReadResult result = readDatum(lexer, data);
//
// Executables link this for `read`, so nothing here throws, prints or exits.
#pragma once

#include "frontend/reader/datum.h"

#include <optional>

namespace ingot::reader {

enum class TokenKind : uint8_t {
  Atom,
  OpenList,
  OpenVector,
  OpenBytevector, ///< The token's scalar is that of the datum.
  Close,
  OpenBracket, ///< Opens a list that only CloseBracket closes.
  CloseBracket,
  Dot,
  Abbreviation, ///< Makes a list of a symbol, which is the token's text, and the next datum.
  SkipDatum,    ///< Makes the next datum a comment.
  Label,        ///< Names the next datum by the token's text.
  Reference,    ///< The datum that the token's text names.
  End,
  Error,      ///< The token's text is the message.
  Unfinished, ///< An error: the input ends inside a token.
};

struct Token {
  TokenKind kind = TokenKind::End;
  /// An atom itself; for any other token, its span and text.
  Datum datum;
  /// Of a vector or a bytevector, if it states one. Its last item, or 0, fills what is left.
  std::optional<uint32_t> length = std::nullopt;
};

class Lexer {
public:
  virtual Token next() = 0;

protected:
  ~Lexer() = default;
};

struct ReadError {
  Span span;
  std::string message;
  /// Whether more input could have completed the datum.
  bool isIncomplete = false;
};

/// With neither a datum nor an error, the input has ended.
struct ReadResult {
  DatumId datum;
  std::optional<ReadError> error;
};

/// Adds the next datum and its parts to `data`, and takes no token beyond it. Data in comments may
/// be added too.
ReadResult readDatum(Lexer& lexer, Data& data);

} // namespace ingot::reader

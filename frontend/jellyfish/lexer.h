#pragma once

#include "frontend/lisp/reading.h"

namespace ingot::jellyfish {

/// A character is a byte, and `nil` is an empty List.
class Lexer final : public lisp::Lexer {
public:
  using lisp::Lexer::Lexer;

private:
  reader::Token scan() override;
  reader::Token afterHash();
  reader::Token numberOrSymbol();
  reader::Token strayCharacter();
};

} // namespace ingot::jellyfish

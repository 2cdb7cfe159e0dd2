#pragma once

#include "frontend/lisp/reading.h"

namespace ingot::jcscheme {

/// Gives Numbers, Strings and Symbols. The parser tells `true`, `false` and `nil` from names.
class Lexer final : public lisp::Lexer {
public:
  using lisp::Lexer::Lexer;

private:
  reader::Token scan() override;
};

} // namespace ingot::jcscheme

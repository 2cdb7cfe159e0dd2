#include "frontend/jcscheme/lexer.h"

#include <algorithm>

namespace ingot::jcscheme {

reader::Token Lexer::scan() {
  const std::string_view text = rest();
  if (text.starts_with('"'))
    return string(text.find('"', 1));

  const auto endsWord = [](char byte) {
    return byte == '(' || byte == ')' || kBlanks.find(byte) != std::string_view::npos;
  };
  const std::string_view word(text.begin(), std::ranges::find_if(text, endsWord));
  if (word.find_first_not_of("0123456789") == std::string_view::npos)
    return integer(word.size());
  return atom(word.size(), reader::DatumKind::Symbol, word);
}

} // namespace ingot::jcscheme

#include "runtime/regex/graphemes.h"

#include <string>
#include <unigbrk.h>

namespace ingot::runtime {

// Two characters decide, except within flags, and after a joiner that may follow an emoji.
std::u32string_view contextOfBoundary(std::u32string_view text, size_t position) {
  if (position == 0 || position == text.size())
    return {};
  const auto sortAt = [&](size_t index) { return uc_graphemeclusterbreak_property(text[index]); };
  size_t start = position - 1;
  if (sortAt(start) == GBP_RI && sortAt(position) == GBP_RI) {
    while (start > 0 && sortAt(start - 1) == GBP_RI)
      --start;
  } else if (sortAt(start) == GBP_ZWJ && start > 0) {
    --start;
    while (start > 0 && sortAt(start) == GBP_EXTEND)
      --start;
  }
  return text.substr(start, position + 1 - start);
}

bool breaksBeforeLast(std::u32string_view context) {
  std::string breaks(context.size(), '\0');
  u32_grapheme_breaks(reinterpret_cast<const uint32_t*>(context.data()), context.size(),
                      breaks.data());
  return breaks.back() != 0;
}

} // namespace ingot::runtime

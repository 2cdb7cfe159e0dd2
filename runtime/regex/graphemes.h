// The boundaries of extended grapheme clusters, as Unicode's annex 29 defines them. PCRE2 can step
// over a cluster, but cannot tell whether a position is a boundary.
#pragma once

#include <string_view>

namespace ingot::runtime {

/// The characters that decide whether a position is a boundary, up to the one just after it. There
/// are none at either end of the text, which is always one.
std::u32string_view contextOfBoundary(std::u32string_view text, size_t position);

bool breaksBeforeLast(std::u32string_view context);

} // namespace ingot::runtime

#pragma once

#include "frontend/jcscheme/syntax.h"
#include "frontend/reader/datum.h"
#include "frontend/support/diagnostics.h"

#include <array>
#include <span>

namespace ingot::jcscheme {

inline constexpr std::array<std::string_view, 6> kKeywords = {"def",  "lambda", "if",
                                                              "true", "false",  "nil"};

/// Reports every malformed form, and decides which variables need cells.
std::vector<Expression> parse(std::span<const reader::DatumId> forms, const reader::Data& data,
                              Diagnostics& diagnostics);

} // namespace ingot::jcscheme

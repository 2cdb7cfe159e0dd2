// Programs of several files.
#pragma once

#include "frontend/ir/language.h"
#include "frontend/lox/parser.h"

namespace ingot::lox {

inline constexpr std::string_view kLoadName = "load";

/// The statements of a file, with those of the files that it loads in place of each top-level
/// `load("path");`. Each file is taken once. From the first file that declares `load` on, which
/// sets `declaresLoad`, such a statement is a call like any other.
Program parseWithLoads(FileId file, FrontendContext& context, bool& declaresLoad,
                       Source source = Source::File);

} // namespace ingot::lox

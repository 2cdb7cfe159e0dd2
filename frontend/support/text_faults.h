// Files that are not source text as ingot takes it, where a scanner's errors would not say why.
#pragma once

#include "frontend/support/diagnostics.h"

#include <system_error>

namespace ingot {

enum class TextFault : uint8_t { Utf16 = 1, NulByte, TooLarge, LinesEndInCr };

std::error_code errorOf(TextFault fault);
bool isTextFault(std::error_code error);

/// Reads all of a source file, unless that fails or shows a TextFault.
std::error_code readSourceText(int descriptor, std::string& text);

/// For a file that has been read: a TextFault that says more than a scanner would, if it has one.
std::error_code faultOfText(const SourceFile& file);

/// Warns of each file that is not UTF-8, or whose lines end in CR alone.
void warnOfOddText(const Sources& sources, Diagnostics& diagnostics);

} // namespace ingot

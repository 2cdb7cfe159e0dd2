// The files of runtime/lib, which are part of the compiler's executable.
#pragma once

#include <optional>
#include <string_view>

namespace ingot {

/// As FrontendContext::builtinFile. The empty path gives the paths of all the files, one on a line.
std::optional<std::string_view> builtinFile(std::string_view path);
/// The same, for only those that every executable with `eval` holds.
std::optional<std::string_view> runTimeFile(std::string_view path);

} // namespace ingot

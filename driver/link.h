#pragma once

#include "driver/foreign_code.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace ingot::driver {

/// Links a program's object file with its C code, and with the runtime and the system libraries in
/// the folder `libraries`, and returns the bytes of a static executable.
std::string linkExecutable(std::string_view object, const std::filesystem::path& libraries,
                           std::string_view language, const ForeignCode& foreign);

} // namespace ingot::driver

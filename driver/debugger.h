#pragma once

#include "frontend/ir/language.h"

#include <string>

namespace ingot::driver {

/// Python that makes gdb print values as the language does.
std::string debuggerScript(const Language& language);

} // namespace ingot::driver

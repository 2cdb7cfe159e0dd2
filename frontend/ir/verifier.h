#pragma once

#include "frontend/ir/module.h"

#include <optional>
#include <string>

namespace ingot::ir {

/// Describes the first rule of the IR that the module breaks, if any. Blocks that cannot be reached
/// need only be there.
std::optional<std::string> verify(const Module& module);

} // namespace ingot::ir

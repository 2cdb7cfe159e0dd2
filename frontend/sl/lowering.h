#pragma once

#include "frontend/sl/operations.h"

namespace ingot::sl {

/// Fills the linker's module. `start` writes what the program or the piece does and gives its
/// result, and then every function that this can reach is lowered.
void lower(Linker& linker, const std::function<ir::ValueId(Operations&)>& start);

} // namespace ingot::sl

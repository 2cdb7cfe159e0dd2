// Compiled code may assume that some globals keep their definitions, for as long as their watch
// holds: see frontend/ir/sharing.h.
#pragma once

#include "runtime/abi/value.h"

namespace ingot::eval {

/// Takes a box that the program has published.
void noteWatchOf(abi::Value box);

/// Must be called before any code that writes the global can run.
void breakWatchOf(const abi::Value* global);

} // namespace ingot::eval

// The functions that Lox predefines. Each is a small IR function of checks and primitives, so the
// optimiser treats a call of one like any other.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::lox {

bool isNative(std::string_view name);
std::vector<std::string_view> nativeNames();

/// Adds the function for a name that `isNative` accepts.
ir::FunctionId addNative(std::string_view name, ir::Module& module);

} // namespace ingot::lox

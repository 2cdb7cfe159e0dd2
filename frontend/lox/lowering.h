#pragma once

#include "frontend/ir/module.h"
#include "frontend/lox/resolver.h"

namespace ingot::lox {

/// Adds an initializer that defines the natives in use, then one for each top-level statement. The
/// program must be resolved, and free of errors.
void lower(const Program& program, const Table<Variable>& variables, ir::Module& module);

} // namespace ingot::lox

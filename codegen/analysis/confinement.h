#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

/// Whether an instruction calls a function with its own continuation, or with a mark for it.
bool passesContinuation(const ir::Module& module, const ir::Instruction& instruction);

/// Finds the values that may outlive the call in which they are defined, supposing that they are
/// procedures. The others only go down the stack: they are called, passed to functions that confine
/// them in turn, or captured by closures that are confined themselves.
///
/// The module's closures must not have been converted.
SideTable<ir::ValueId, bool> findLeaks(const ir::Module& module);

} // namespace ingot::analysis

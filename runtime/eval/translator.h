#pragma once

#include "runtime/eval/emitter.h"

namespace ingot::eval {

/// Appends the routine of a function to the unit's code.
void translate(const Unit& unit, ir::FunctionId function);

} // namespace ingot::eval

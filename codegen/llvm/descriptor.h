// `ingot_program`, the one symbol that a compiled program exports.
#pragma once

#include "codegen/llvm/unit.h"

namespace ingot::backend {

/// Defines the `abi::Program`, and the function that runs the initializers. It lists the data and
/// the shapes, so all code must have been emitted.
void emitDescriptor(Unit& unit, const StaticData::Summary& data);

} // namespace ingot::backend

// The half of `simplify` that works on blocks rather than instructions.
#pragma once

#include "codegen/passes/tools/rewriting.h"

namespace ingot::passes {

/// The jumps to each block. It is working space, which callers keep to save allocating it again.
using Jumps = SideTable<ir::BlockId, ir::ValueList>;

/// Replaces each block parameter that always receives the same value, and joins each block to its
/// only successor if it is that block's only predecessor. Returns whether it replaced any.
bool tidyBlocks(ir::Module& module, ir::FunctionId function, Substitution& substitution,
                Jumps& jumps);

/// Where a block does nothing but test its parameter, sends each jump whose argument decides that
/// test straight to the arm that it would take. Returns whether there was any.
bool threadJumps(ir::Module& module, std::span<const ir::FunctionId> functions, Jumps& jumps);

} // namespace ingot::passes

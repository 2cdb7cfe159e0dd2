// Folds what is done with a list straight after it is made. A function that applies another to its
// surplus arguments leaves such code wherever it is inlined.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::passes {

// Each takes an instruction, and those before it in its block.

/// Whether it is a test for a proper list that must pass.
bool testsNewList(const ir::Module& module, const ir::Instruction& instruction,
                  std::span<const ir::ValueId> before);

/// Turns a call of the applier into one with the items as arguments, and tells whether it did.
bool spreadNewList(const ir::Module& module, ir::Instruction& instruction,
                   std::span<const ir::ValueId> before);

} // namespace ingot::passes

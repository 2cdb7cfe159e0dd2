// What follows from C's being able to call the program.
#pragma once

#include "codegen/analysis/hidden_control.h"
#include "codegen/llvm/backend.h"

#include <llvm/IR/Module.h>

namespace ingot::backend {

/// If not, calls of C go through the runtime, which gives C its own stack and looks after `errno`.
bool canCallCDirectly(const ir::Module& module, const analysis::HiddenControl& control);

/// Defines the symbols of the exports, and those by which a host starts a library.
void defineCInterface(llvm::Module& output, const Options& options);

} // namespace ingot::backend

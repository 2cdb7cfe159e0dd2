// LLVM's own optimisation of the module.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace ingot::backend {

/// Runs LLVM's default pipeline for a level from 1 to 3. Very large functions get less of it.
void optimize(llvm::Module& module, llvm::TargetMachine& machine, unsigned level);

} // namespace ingot::backend

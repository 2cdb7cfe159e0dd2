// LLVM's own optimisation of the module.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace ingot::backend {

/// Runs LLVM's default pipeline for a level from 1 to 3. Very large functions are left out of it,
/// and so is most of a long top level, which `initializers` lists.
void optimize(llvm::Module& module, llvm::TargetMachine& machine, unsigned level,
              llvm::ArrayRef<llvm::Function*> initializers);

} // namespace ingot::backend

// LLVM's own optimisation of the module.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace ingot::backend {

/// Marks most of a long top level to be left as it is.
void setAsideLongTopLevel(llvm::ArrayRef<llvm::Function*> initializers);

/// Runs LLVM's default pipeline for a level from 1 to 3. Very large functions are left out of it.
void optimize(llvm::Module& module, llvm::TargetMachine& machine, unsigned level);

} // namespace ingot::backend

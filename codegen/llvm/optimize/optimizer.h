// LLVM's own optimisation of the module.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace ingot::backend {

/// Inlines the runtime, and then runs the passes that each function's effort calls for. The
/// machine's level must be that of the greatest effort. A function with less is marked `optnone`.
void optimize(llvm::Module& module, llvm::TargetMachine& machine);

} // namespace ingot::backend

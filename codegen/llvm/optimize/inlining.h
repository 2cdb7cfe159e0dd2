// Puts the runtime's small functions in the place of their calls.
//
// Most of the code that LLVM compiles comes from there, so a function gets as much of each as its
// effort is worth: all of it, only the likely path, or only those that are a few instructions.
#pragma once

#include <llvm/IR/Module.h>

namespace ingot::backend {

/// The module must have been through `linkRuntimeBitcode`. The copies that it added are gone after.
void inlineRuntime(llvm::Module& module);

/// The quick effort runs no inliner, but a body that only its entry calls costs nothing to move
/// there.
void inlineIntoEntries(llvm::Module& module);

} // namespace ingot::backend

// Keeps LLVM's quick code generator quick.
#pragma once

#include <llvm/IR/Function.h>

namespace ingot::backend {

/// Steers a long function that is not optimised away from the two places where LLVM's quickest code
/// generator takes quadratic time: a long block, and a large pool of constants.
void easeCodeGeneration(llvm::Function& function);

/// Respells what the quick selector of instructions would hand to the slow one, along with all that
/// comes before it in its block.
void easeSelection(llvm::Function& function);

} // namespace ingot::backend

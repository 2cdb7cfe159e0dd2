// Decides how much of LLVM's time each function is worth.
#pragma once

#include "codegen/llvm/backend.h"

#include <llvm/IR/Module.h>

namespace ingot::backend {

enum class Effort : uint8_t {
  Least, ///< No optimiser, and the quickest code generator. The time is linear in the size.
  Quick, ///< A few passes that tidy up, and the quick selector of instructions.
  Full,
};

/// The choice is an attribute of the function, and so goes with it into a part.
void setEffort(llvm::Function& function, Effort effort);
Effort effortOf(const llvm::Function& function);

/// The least effort goes to every function that is too large, and, beyond a budget, to those that
/// have no loop and that `main` calls only a few times. At level 1, and at level 2 in a large
/// program, it also goes to cold ones. The rest are then quick, but for those that reward level 2.
void chooseEfforts(llvm::Function& main, const Options& options);

} // namespace ingot::backend

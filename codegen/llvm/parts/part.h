// Some functions of a module, in a form that an edit to the rest of the program does not change.
//
// A context serves one thread, so a part travels as bitcode. It declares only what its own code
// names, or the parts together would cost the square of the program. The bitcode is all that the
// part's object code depends on, and so is its key in the cache. What would change with any edit is
// left out of it, and is bound afterwards.
#pragma once

#include "codegen/llvm/optimize/effort.h"
#include "codegen/llvm/parts/bindings.h"

namespace ingot::backend {

struct Part {
  Effort effort = Effort::Full;
  std::string bitcode;
  Bindings bindings;
};

/// Variables that hold many objects. A part knows each object by a symbol, and not by its offset.
using Pools = llvm::ArrayRef<llvm::GlobalVariable*>;

/// Makes a hidden symbol of what was private to the module.
void expose(llvm::GlobalValue& value);

/// Leaves declarations of the functions in the module, and exposes the data that they use. If DWARF
/// is written, source positions must stay in the bitcode.
Part takeOut(llvm::Module& whole, llvm::ArrayRef<llvm::Function*> functions, Pools pools,
             bool writesDwarf);

} // namespace ingot::backend

// The runtime's small functions, which are written once, in C++, and inlined into compiled code.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace ingot::backend {

/// Adds the definitions that the module uses from a bitcode file, marked as ones to inline. The
/// runtime's archive has them too, so no copy of one reaches the output.
llvm::Error linkRuntimeBitcode(llvm::Module& module, const std::string& path);

} // namespace ingot::backend

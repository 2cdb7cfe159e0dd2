// The machine that the program is compiled for, and the generation of its code.
#pragma once

#include "codegen/llvm/backend.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>
#include <llvm/Target/TargetMachine.h>

namespace ingot::backend {

llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createTargetMachine(const Options& options);

/// Gives assembly or an object file, with the table of call sites.
llvm::Expected<std::string> generateCode(llvm::Module& module, llvm::TargetMachine& machine,
                                         llvm::CodeGenFileType fileType);

} // namespace ingot::backend

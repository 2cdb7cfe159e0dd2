#pragma once

#include "codegen/llvm/emit/emitter.h"
#include "frontend/ir/foreign.h"

namespace ingot::backend {

/// Calls a C function. The arguments and the result are as the IR has them.
llvm::Value* emitForeignCall(Emitter& emitter, const ir::CSignature& signature,
                             llvm::ArrayRef<llvm::Value*> arguments);

/// The address of a C function, as a word.
llvm::Value* emitAddressInC(Emitter& emitter, const std::string& name);

} // namespace ingot::backend

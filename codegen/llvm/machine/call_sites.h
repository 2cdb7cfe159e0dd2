// The table from return addresses to source frames, which abi/program.h describes.
//
// It is made while the machine code is written, when no pass can move, copy or drop a call any
// more.
#pragma once

#include <llvm/CodeGen/AsmPrinter.h>

namespace ingot::backend {

/// It holds an array of `abi::SourceFrame`, and nothing else.
inline constexpr llvm::StringLiteral kFrameSection = ".rodata.ingot_frames";

/// Makes the printer label each call that has a location, and write the table after the code.
void addCallSiteTable(llvm::AsmPrinter& printer);

} // namespace ingot::backend

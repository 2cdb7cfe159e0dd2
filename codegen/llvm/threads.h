// What LLVM must know of a program with threads.
//
// To LLVM a race on plain memory gives `undef`: it could read a slot twice, or copy it in pieces.
// So every access of the heap or of a global is `unordered`, which gives some value that was
// stored. A store that may publish an object is a `release`, and its readers depend on the address.
#pragma once

#include <llvm/IR/Module.h>

namespace ingot::backend {

/// For a load or a store.
void allowForRaces(llvm::Instruction& access, bool mayPublish = false);

/// Says so to the runtime, and in each function, so that any part of the module shows it.
void declareThreads(llvm::Module& module);

/// Fits the runtime's code that has been linked in to a program with threads, or to one without.
void fitRuntimeToThreads(llvm::Module& module);

} // namespace ingot::backend

// Cuts a large module into parts that can be compiled, and cached, on their own.
//
// Where the cuts fall depends on the module alone, so the result is the same on any number of
// cores. Each depends only on the functions just before it, so an edit moves none but the nearest.
// The data stays in the module itself.
#pragma once

#include "codegen/llvm/backend.h"
#include "codegen/llvm/parts/part.h"

namespace ingot::backend {

/// Functions that stay in one part, so that LLVM can inline one into the other.
struct Cluster {
  /// In the source.
  std::string_view name;
  llvm::Function* body = nullptr;
  /// Null if it has none.
  llvm::Function* entry = nullptr;
};

/// LLVM cannot optimise across a cut, so a program is only cut if it is slow to compile.
bool isWorthCutting(const llvm::Module& module, const Options& options);

/// Takes the clusters out of the module. Neighbours with the same effort share a part.
std::vector<Part> cutIntoParts(llvm::Module& module, llvm::ArrayRef<Cluster> clusters, Pools pools,
                               const Options& options);

} // namespace ingot::backend

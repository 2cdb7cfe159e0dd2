// Cuts a large module into parts that threads can compile on their own.
//
// Where the cuts fall depends on the module alone, so the result is the same on any number of
// cores. A context serves one thread, so the code is written as bitcode once, and each thread reads
// from it only the bodies of its part. What needs no optimiser stays in the module itself: the
// data, and the functions that have been set aside.
#pragma once

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/TinyPtrVector.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <vector>

namespace ingot::backend {

/// Functions that must stay in one part, so that LLVM can inline one into another.
using Cluster = llvm::TinyPtrVector<llvm::Function*>;

/// LLVM cannot optimise across a cut, so a program is only cut if it would take seconds to compile.
bool isWorthCutting(const llvm::Module& module, unsigned level);

class Parts {
public:
  /// Takes the clusters out of the module, but for those with a function that has been set aside.
  /// Neighbours share a part. What one part needs of another becomes a hidden symbol.
  Parts(llvm::Module& module, llvm::ArrayRef<Cluster> clusters, unsigned level);

  size_t size() const { return count_; }
  /// Any thread may call it.
  llvm::Expected<std::unique_ptr<llvm::Module>> load(size_t part, llvm::LLVMContext& context) const;

private:
  size_t count_ = 0;
  llvm::SmallString<0> bitcode_;
  /// The part of each function, in the module's order.
  std::vector<size_t> owners_;
};

} // namespace ingot::backend

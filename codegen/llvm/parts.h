// Cuts a large module into parts that threads can compile on their own.
//
// Where the cuts fall depends on the module alone, so the result is the same on any number of
// cores. A context serves one thread, so the module is written as bitcode once, and each thread
// reads from it only the bodies of its part.
#pragma once

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/TinyPtrVector.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <vector>

namespace ingot::backend {

/// Functions that must stay in one part, so that LLVM can inline one into another.
using Cluster = llvm::TinyPtrVector<llvm::Function*>;

/// 1 for a module that is best left whole.
size_t partCountFor(const llvm::Module& module, unsigned level);

class Parts {
public:
  /// Neighbouring clusters share a part. The first part also has all the data, and any function
  /// that is in no cluster. What one part needs of another becomes a hidden symbol.
  Parts(llvm::Module& module, llvm::ArrayRef<Cluster> clusters, size_t count);

  /// Any thread may call it.
  llvm::Expected<std::unique_ptr<llvm::Module>> load(size_t part, llvm::LLVMContext& context) const;

private:
  llvm::SmallString<0> bitcode_;
  /// The part of each function, in the module's order.
  std::vector<size_t> owners_;
};

} // namespace ingot::backend

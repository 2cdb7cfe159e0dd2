// The optional passes of LLVM's code generator that cost more than they gain on our code.
#pragma once

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Target/TargetMachine.h>

namespace ingot::backend {

/// Leaves them out, and with them the analyses that only they need. The level `Less` stands for the
/// quick effort, which keeps little but a good allocation of registers and order of blocks.
class SparingPassManager : public llvm::legacy::PassManager {
public:
  explicit SparingPassManager(const llvm::TargetMachine& machine) : machine_(machine) {}

  void add(llvm::Pass* pass) override;

private:
  const llvm::TargetMachine& machine_;
};

} // namespace ingot::backend

#include "codegen/llvm/target.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>

namespace ingot::backend {
namespace {

struct Machine {
  llvm::Triple triple;
  std::string cpu;
};

/// Registers the target with LLVM, and gives its most general machine. The parser is for `asm`.
Machine initializeTarget(Architecture architecture) {
  switch (architecture) {
  case Architecture::X86_64:
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
    return {llvm::Triple("x86_64-unknown-linux-gnu"), "x86-64"};
  case Architecture::AArch64:
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
    LLVMInitializeAArch64AsmParser();
    return {llvm::Triple("aarch64-unknown-linux-gnu"), "generic"};
  }
  llvm_unreachable("unknown architecture");
}

std::string hostFeatures() {
  llvm::SubtargetFeatures features;
  for (const auto& feature : llvm::sys::getHostCPUFeatures())
    features.AddFeature(feature.first(), feature.second);
  return features.getString();
}

llvm::TargetOptions targetOptions() {
  llvm::TargetOptions options;
  // A fused multiply and add rounds once, and so would change a result.
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  // The return address of a call that never returns then still lies in its own function.
  options.TrapUnreachable = true;
  options.MCOptions.AsmVerbose = true;
  return options;
}

} // namespace

std::string describeHostCpu() {
  return llvm::sys::getHostCPUName().str() + ' ' + hostFeatures();
}

llvm::Expected<std::unique_ptr<llvm::TargetMachine>> createTargetMachine(const Options& options) {
  auto [triple, cpu] = initializeTarget(options.architecture);
  std::string features;
  if (options.cpu == Cpu::Native) {
    if (llvm::Triple(llvm::sys::getProcessTriple()).getArch() != triple.getArch())
      return llvm::createStringError("this machine's CPU is not of the target's architecture");
    cpu = llvm::sys::getHostCPUName();
    features = hostFeatures();
  }

  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
  if (!target)
    return llvm::createStringError(error);
  auto level = llvm::CodeGenOpt::getLevel(static_cast<int>(options.level));
  std::unique_ptr<llvm::TargetMachine> machine(target->createTargetMachine(
      triple, cpu, features, targetOptions(), llvm::Reloc::Static, llvm::CodeModel::Small,
      level.value_or(llvm::CodeGenOptLevel::Aggressive)));
  // One instruction selector for both targets and all levels.
  machine->setGlobalISel(false);
  return machine;
}

} // namespace ingot::backend

#include "codegen/llvm/machine/spared_passes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Pass.h>

#include <array>

namespace ingot::backend {
namespace {

// Most of these have no public identifier. If LLVM renames one, it merely runs again.

constexpr std::array kSparedByDefault = {
    "Canonicalize Freeze Instructions in Loops",
    "Constant Hoisting",
    "Live Range Shrink",
    "Merge contiguous icmps into a memcmp",
    "ObjC ARC contraction",
    "Replace intrinsics with calls to vector library",
    "Tile Register Pre-configure",
    "X86 Atom pad short functions",
    "X86 Domain Reassignment Pass",
    "X86 Execution Dependency Fix",
    "X86 Load Value Injection (LVI) Load Hardening",
};

constexpr std::array kSparedWhenQuick = {
    "BreakFalseDeps",
    "Early If-Conversion",
    "Early Machine Loop Invariant Code Motion",
    "Early Tail Duplication",
    "Expand memcmp() to load/stores",
    "Interleaved Access Pass",
    "Loop Strength Reduction",
    "Machine Common Subexpression Elimination",
    "Machine Copy Propagation Pass",
    "Machine InstCombiner",
    "Machine Instruction Scheduler",
    "Machine Late Instructions Cleanup Pass",
    "Machine Loop Invariant Code Motion",
    "Optimize machine instruction PHIs",
    "Partially inline calls to library functions",
    "Post RA top-down list latency scheduler",
    "PostRA Machine Sink",
    "Tail Duplication",
    "X86 Avoid Store Forwarding Blocks",
    "X86 Byte/Word Instruction Fixup",
    "X86 Fixup SetCC",
    "X86 LEA Fixup",
    "X86 LEA Optimize",
    "X86 Optimize Call Frame",
    "X86 Partial Reduction",
    "X86 cmov Conversion",
};

/// It is dear, and scaled indices leave it nothing to gain there.
constexpr llvm::StringLiteral kSparedOnX86 = "Loop Strength Reduction";

bool isSpared(llvm::StringRef pass, const llvm::TargetMachine& machine) {
  const llvm::CodeGenOptLevel level = machine.getOptLevel();
  if (level == llvm::CodeGenOptLevel::Aggressive)
    return false;
  return llvm::is_contained(kSparedByDefault, pass) ||
         (pass == kSparedOnX86 && machine.getTargetTriple().isX86()) ||
         (level == llvm::CodeGenOptLevel::Less && llvm::is_contained(kSparedWhenQuick, pass));
}

} // namespace

void SparingPassManager::add(llvm::Pass* pass) {
  if (isSpared(pass->getPassName(), machine_))
    delete pass;
  else
    PassManager::add(pass);
}

} // namespace ingot::backend

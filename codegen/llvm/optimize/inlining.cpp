#include "codegen/llvm/optimize/inlining.h"

#include "codegen/llvm/emit/prototypes.h"
#include "codegen/llvm/optimize/effort.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

namespace ingot::backend {
namespace {

/// In instructions: about what a call costs to compile.
constexpr size_t kTinyFunction = 6;
/// In instructions: the most that is inlined with a quick effort.
constexpr size_t kSmallFunction = 20;

bool isInlinable(const llvm::Function* function) {
  return function && !function->isDeclaration() &&
         function->hasFnAttribute(llvm::Attribute::AlwaysInline);
}

std::vector<llvm::CallInst*> inlinableCallsIn(llvm::BasicBlock& block) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Instruction& instruction : block) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call && !call->isNoInline() && isInlinable(call->getCalledFunction()))
      calls.push_back(call);
  }
  return calls;
}

/// Where the first test of a function seldom goes, if nothing has been done by then.
llvm::BasicBlock* findUnlikelyStart(llvm::Function& function) {
  const auto* test = llvm::dyn_cast<llvm::BranchInst>(function.getEntryBlock().getTerminator());
  uint64_t ifTrue = 0;
  uint64_t ifFalse = 0;
  if (!test || !test->isConditional() || !llvm::extractBranchWeights(*test, ifTrue, ifFalse))
    return nullptr;
  llvm::BasicBlock* unlikely = test->getSuccessor(ifTrue > ifFalse ? 1 : 0);
  for (llvm::BasicBlock* before : llvm::inverse_depth_first(unlikely)) {
    if (before != unlikely &&
        llvm::any_of(*before, std::mem_fn(&llvm::Instruction::mayHaveSideEffects)))
      return nullptr;
  }
  return unlikely;
}

class RuntimeInliner {
public:
  void inlineInto(llvm::Function& function) {
    std::vector<std::pair<llvm::CallInst*, bool>> calls;
    for (auto component = llvm::scc_begin(&function); !component.isAtEnd(); ++component) {
      for (llvm::BasicBlock* block : *component) {
        // From the end, since inlining moves the rest of the block.
        const std::vector<llvm::CallInst*> inBlock = inlinableCallsIn(*block);
        for (llvm::CallInst* call : llvm::reverse(inBlock))
          calls.emplace_back(call, component.hasCycle());
      }
    }
    const Effort effort = effortOf(function);
    const bool isCold = function.hasFnAttribute(llvm::Attribute::Cold);
    for (auto [call, isInLoop] : calls) {
      const Versions versions = versionsOf(*call->getCalledFunction());
      llvm::Function* chosen = versions.tiny;
      if (effort == Effort::Full)
        chosen = versions.whole;
      else if (effort == Effort::Quick || (isInLoop && !isCold))
        chosen = versions.small;
      if (chosen)
        inlineAt(*call, *chosen);
    }
  }

private:
  /// Of one function of the runtime. The last two are null if it has none that is short enough.
  struct Versions {
    llvm::Function* whole = nullptr;
    llvm::Function* small = nullptr;
    llvm::Function* tiny = nullptr;
  };

  Versions versionsOf(llvm::Function& function) {
    // One that calls itself finds this.
    if (const auto [known, isNew] = versions_.try_emplace(&function); !isNew)
      return known->second;
    inlineInto(function);
    Versions versions = {.whole = &function};
    if (llvm::Function* likely = likelyPathOf(function);
        likely->getInstructionCount() <= kSmallFunction)
      versions.small = likely;
    if (function.size() == 1 && function.getInstructionCount() <= kTinyFunction)
      versions.tiny = &function;
    return versions_[&function] = versions;
  }

  /// A copy that starts again by a call where the function would take its unlikely path. So a
  /// generic addition is left with the case of two fixnums.
  static llvm::Function* likelyPathOf(llvm::Function& function) {
    llvm::BasicBlock* unlikely = findUnlikelyStart(function);
    if (!unlikely || unlikely->getTerminator()->getNumSuccessors() < 2)
      return &function;
    llvm::ValueToValueMapTy copies;
    llvm::Function* copy = llvm::CloneFunction(&function, copies);
    auto* restart = llvm::cast<llvm::BasicBlock>(copies[unlikely]);
    llvm::changeToUnreachable(&*restart->getFirstNonPHIIt());
    restart->getTerminator()->eraseFromParent();

    llvm::IRBuilder<> builder(restart);
    const llvm::SmallVector<llvm::Value*> arguments(llvm::make_pointer_range(copy->args()));
    llvm::CallInst* call = builder.CreateCall(&function, arguments);
    call->setCallingConv(function.getCallingConv());
    call->setTailCallKind(llvm::CallInst::TCK_NoTail);
    call->setCannotMerge();
    call->addFnAttr(llvm::Attribute::Cold);
    builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
    llvm::removeUnreachableBlocks(*copy);
    return copy;
  }

  static void inlineAt(llvm::CallInst& call, llvm::Function& version) {
    llvm::Function* callee = call.getCalledFunction();
    call.setCalledFunction(&version);
    llvm::InlineFunctionInfo info;
    if (!llvm::InlineFunction(call, info, /*MergeAttributes=*/true).isSuccess())
      call.setCalledFunction(callee);
  }

  llvm::DenseMap<llvm::Function*, Versions> versions_;
};

/// What is still called is the archive's, unless it has no copy.
void dropDefinitions(llvm::Module& module) {
  for (llvm::Function& function : module) {
    function.removeFnAttr(llvm::Attribute::AlwaysInline);
    if (function.hasAvailableExternallyLinkage())
      function.deleteBody();
  }
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (llvm::Function& function : llvm::make_early_inc_range(module)) {
      if (!function.getSubprogram() && function.hasLocalLinkage() && function.use_empty()) {
        function.eraseFromParent();
        hasChanged = true;
      }
    }
  }
}

} // namespace

void inlineIntoEntries(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (effortOf(function) != Effort::Quick || !function.hasLocalLinkage() ||
        !function.hasOneUse() || function.hasFnAttribute(llvm::Attribute::NoInline))
      continue;
    auto* call = llvm::dyn_cast<llvm::CallInst>(function.user_back());
    if (!call || call->getCalledFunction() != &function ||
        !call->getCaller()->hasFnAttribute(kEntryAttribute))
      continue;
    llvm::InlineFunctionInfo info;
    if (llvm::InlineFunction(*call, info, /*MergeAttributes=*/true).isSuccess())
      function.eraseFromParent();
  }
}

void inlineRuntime(llvm::Module& module) {
  RuntimeInliner inliner;
  for (llvm::Function& function : module) {
    // Only compiled code has locations.
    if (!function.isDeclaration() && function.getSubprogram())
      inliner.inlineInto(function);
  }
  dropDefinitions(module);
}

} // namespace ingot::backend

#include "codegen/llvm/optimize/effort.h"

#include "frontend/ir/primitive.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace ingot::backend {
namespace {

/// In instructions, before the runtime is inlined: the largest function that is optimised, and the
/// largest program that gets the full effort throughout.
constexpr size_t kLargestOptimizedUnit = 24'000;
/// In instructions, for all the code that seldom runs: that of the top level, and that of
/// functions. Unoptimised code keeps dead values alive, which matters more in a function.
constexpr size_t kTopLevelBudget = 4'000;
constexpr size_t kSeldomRunBudget = 40'000;
constexpr size_t kFewRuns = 100;
/// LLVM's loop passes take time that grows with the square of the depth, or faster.
constexpr unsigned kDeepestOptimizedLoop = 40;

/// How many instructions of its function one on floats, or in a loop, pays for.
constexpr size_t kFloatReward = 12;
constexpr size_t kLoopReward = 3;

constexpr llvm::StringLiteral kEffortAttribute = "ingot-effort";

struct Calls {
  /// Those that run at most once for each run of the function.
  std::vector<llvm::CallInst*> outsideLoops;
  bool hasLoop = false;
};

Calls callsOf(llvm::Function& function) {
  Calls calls;
  for (auto component = llvm::scc_begin(&function); !component.isAtEnd(); ++component) {
    if (component.hasCycle()) {
      calls.hasLoop = true;
      continue;
    }
    for (llvm::Instruction& instruction : *component->front()) {
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
        calls.outsideLoops.push_back(call);
    }
  }
  return calls;
}

/// In instructions. A phi becomes a copy on each of its edges, half of which tend to stay.
size_t weightOf(const llvm::Function& function) {
  size_t edges = 0;
  for (const llvm::BasicBlock& block : function) {
    for (const llvm::PHINode& phi : block.phis())
      edges += phi.getNumIncomingValues();
  }
  return function.getInstructionCount() + (edges / 2);
}

bool isTooMuchToOptimize(llvm::Function& function) {
  if (weightOf(function) > kLargestOptimizedUnit)
    return true;
  if (function.size() <= kDeepestOptimizedLoop)
    return false;
  const llvm::LoopInfo loops{llvm::DominatorTree(function)};
  return llvm::any_of(function, [&](const llvm::BasicBlock& block) {
    return loops.getLoopDepth(&block) > kDeepestOptimizedLoop;
  });
}

bool callsCompiledCode(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (!call || call->isInlineAsm())
    return false;
  const llvm::Function* callee = call->getCalledFunction();
  return !callee || (!callee->isDeclaration() && !callee->hasFnAttribute(llvm::Attribute::Cold));
}

/// Lists and counters are seldom multiplied, so a generic product is a sign of floats.
bool looksNumeric(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const llvm::StringRef product = ir::infoOf(ir::Primitive::NumberMultiply).symbol;
  return instruction.getType()->isDoubleTy() ||
         (call && call->getCalledOperand()->getName() == product);
}

/// What the full effort costs goes with the size of a function. What it gains is nearly all in
/// floats and in loops that make no call.
bool rewardsFullEffort(llvm::Function& function) {
  size_t reward = 0;
  for (const llvm::Instruction& instruction : llvm::instructions(function))
    reward += looksNumeric(instruction) ? kFloatReward : 0;

  const llvm::LoopInfo loops{llvm::DominatorTree(function)};
  for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
    size_t size = 0;
    bool makesCall = false;
    for (const llvm::BasicBlock* block : loop->blocks()) {
      size += block->size();
      makesCall |= llvm::any_of(*block, callsCompiledCode);
    }
    reward += makesCall ? 0 : size * loop->getLoopDepth() * kLoopReward;
  }
  return reward >= function.getInstructionCount();
}

Effort effortFor(llvm::Function& function, unsigned level, bool isLarge) {
  if (level == 0 || isTooMuchToOptimize(function))
    return Effort::Least;
  if (level == 3 || (level == 2 && !isLarge))
    return Effort::Full;
  if (function.hasFnAttribute(llvm::Attribute::Cold))
    return Effort::Least;
  return level == 2 && rewardsFullEffort(function) ? Effort::Full : Effort::Quick;
}

/// A function's runs are bounded once each of its uses has been found to be a call outside the
/// loops of such a function. That never happens to one that recurs or is a value. Callers come
/// first.
std::vector<llvm::Function*> findSeldomRun(llvm::Function& main) {
  struct Count {
    size_t uses = 0;
    size_t usesFound = 0;
    size_t runs = 0;
  };
  llvm::DenseMap<llvm::Function*, Count> counts = {{&main, {.runs = 1}}};
  std::vector<llvm::Function*> bounded = {&main};
  std::vector<llvm::Function*> withoutLoops;
  for (size_t done = 0; done < bounded.size();) {
    llvm::Function* caller = bounded[done++];
    const size_t runs = counts[caller].runs;
    const Calls calls = callsOf(*caller);
    if (!calls.hasLoop && caller != &main)
      withoutLoops.push_back(caller);

    for (llvm::CallInst* call : calls.outsideLoops) {
      llvm::Function* callee = call->getCalledFunction();
      if (!callee || callee->isDeclaration())
        continue;
      Count& count = counts[callee];
      if (count.usesFound++ == 0)
        count.uses = callee->getNumUses();
      count.runs += runs;
      if (count.usesFound == count.uses && count.runs <= kFewRuns)
        bounded.push_back(callee);
    }
  }
  return withoutLoops;
}

} // namespace

void setEffort(llvm::Function& function, Effort effort) {
  function.addFnAttr(kEffortAttribute, std::to_string(static_cast<int>(effort)));
}

Effort effortOf(const llvm::Function& function) {
  return static_cast<Effort>(
      function.getFnAttributeAsParsedInteger(kEffortAttribute, static_cast<int>(Effort::Full)));
}

void chooseEfforts(llvm::Function& main, const Options& options) {
  llvm::Module& module = *main.getParent();
  const bool isLarge =
      options.partSize != 0 || module.getInstructionCount() > kLargestOptimizedUnit;
  for (llvm::Function& function : module) {
    if (!function.isDeclaration())
      setEffort(function, effortFor(function, options.level, isLarge));
  }

  size_t spentOnTopLevel = 0;
  size_t spentOnFunctions = 0;
  for (llvm::Function* function : findSeldomRun(main)) {
    const bool isTopLevel = llvm::cast<llvm::CallInst>(function->user_back())->getCaller() == &main;
    size_t& spent = isTopLevel ? spentOnTopLevel : spentOnFunctions;
    spent += function->getInstructionCount();
    if (spent > (isTopLevel ? kTopLevelBudget : kSeldomRunBudget))
      setEffort(*function, Effort::Least);
  }
}

} // namespace ingot::backend

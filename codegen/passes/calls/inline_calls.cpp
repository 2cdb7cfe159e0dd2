// LLVM inlines too, so the aim here is what only the typed IR can gain: a callee's types for this
// call alone, a known function in place of a parameter, and an object that no longer escapes.
// Callees are finished before their callers. Only the blocks that the arguments' types leave
// reachable are counted and copied.
#include "codegen/analysis/components.h"
#include "codegen/analysis/heat.h"
#include "codegen/analysis/operation_types.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/copier.h"
#include "codegen/passes/tools/rewriting.h"

#include <algorithm>
#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

// Budgets, in instructions.
constexpr size_t kSmallBudget = 24;
/// For a function that is hardly larger than a call of it.
constexpr size_t kTinyBudget = 5;
constexpr size_t kPreferredBudget = 100;
/// When the callee never returns.
constexpr size_t kFailingBudget = 4;
/// When an argument is a function or a new object.
constexpr size_t kSpecializingBudget = 80;
/// When the callee assigns the caller's variables, which may then stay in registers.
constexpr size_t kAssigningBudget = 120;
/// When the call initialises an instance.
constexpr size_t kInitializerBudget = 400;
constexpr size_t kUnrollingBudget = 40;
constexpr size_t kMaxCallerSize = 2000;

/// Outside loops and hot functions, one with more calls than this is inlined only if it is tiny.
constexpr size_t kMostColdCopies = 8;

/// The part of a callee that one call can run.
class Excerpt {
public:
  /// Gives up once the size passes `budget`, or on finding a closure.
  Excerpt(Module& module, const Instruction& call, size_t budget) : module_(module), call_(call) {
    blocks_ = {module[call.function()].entry()};
    IdMap<BlockId, bool> isSeen;
    for (size_t next = 0; next < blocks_.size() && fits_; ++next) {
      BlockId block = blocks_[next];
      const ValueList& instructions = module[block].instructions;
      size_ +=
          instructions.size() > 2 * budget ? instructions.size() : analysis::sizeOf(module, block);
      fits_ = size_ <= budget && std::ranges::none_of(instructions, [&](ValueId value) {
                return module[value].op == Op::Closure;
              });
      for (BlockId successor : takenSuccessors(module[instructions.back()]))
        if (!std::exchange(isSeen[successor], true))
          blocks_.push_back(successor);
    }
  }

  bool fits() const { return fits_; }
  size_t size() const { return size_; }

  /// New blocks of the caller, with the entry first.
  std::vector<BlockId> copy() const {
    Copier copier(module_);
    std::vector<BlockId> body = copier.copyBlocks(blocks_, module_[call_.block].function);
    for (BlockId twin : body) {
      Instruction& terminator = module_[module_.terminatorOf(twin)];
      if (std::span taken = takenSuccessors(terminator);
          terminator.op == Op::Branch && taken.size() == 1)
        terminator = {.op = Op::Jump,
                      .targets = {taken[0]},
                      .type = {},
                      .block = twin,
                      .site = terminator.site};
    }
    copier.redirect();
    return body;
  }

private:
  std::span<const BlockId> takenSuccessors(const Instruction& terminator) const {
    std::span<const BlockId> successors = terminator.successors();
    if (terminator.op != Op::Branch || module_[terminator.operands[0]].op != Op::Is)
      return successors;
    const Instruction& test = module_[terminator.operands[0]];
    const ValueList& parameters = module_.parametersOf(call_.function());
    auto tested =
        std::ranges::find(parameters, analysis::withoutAliases(module_, test.operands[0]));
    if (tested == parameters.end())
      return successors;
    const Type& argument = module_[call_.operands[1 + (tested - parameters.begin())]].type;
    Type outcome = analysis::outcomeOfTest(argument, module_[test.test()]);
    if (outcome.kinds().size() != 1)
      return successors;
    return successors.subspan(outcome.is(Kind::True) ? 0 : 1, 1);
  }

  Module& module_;
  const Instruction& call_;
  std::vector<BlockId> blocks_;
  size_t size_ = 0;
  bool fits_ = true;
};

/// Whether the callee is nested in the caller, and does little but store into objects that were
/// made there. The functions that it called would most likely keep those in the heap.
bool assignsCallersVariables(const Module& module, const Instruction& call) {
  const FunctionId caller = module[call.block].function;
  const Instruction& closure = module[analysis::withoutAliases(module, call.operands[0])];
  const auto assigns = [&](const Instruction& store) {
    return store.op == Op::Store && module[store.operands[0]].op == Op::Make &&
           module.ownerOf(store.operands[0]) == caller;
  };
  const auto count = [&](auto holds) {
    return analysis::selectBackwards(module, call.function(), holds).size();
  };
  return closure.op == Op::Closure &&
         analysis::sizeOf(module, call.function()) <= kAssigningBudget && count(assigns) > 1 &&
         count([](const Instruction& inner) { return inner.isCall(); }) == 0;
}

size_t budgetFor(const Module& module, const Instruction& call, size_t smallBudget) {
  const Function& callee = module[call.function()];
  auto returns = [&](BlockId block) { return module[module.terminatorOf(block)].op == Op::Return; };
  if (!callee.prefersInlining && std::ranges::none_of(callee.blocks, returns))
    return kFailingBudget;
  size_t budget = callee.prefersInlining ? kPreferredBudget : smallBudget;
  if (smallBudget == kSmallBudget && assignsCallersVariables(module, call))
    budget = kAssigningBudget;
  for (ValueId operand : std::span(call.operands).subspan(1)) {
    const Instruction& argument = module[operand];
    if (argument.op == Op::Make && callee.kind == Kind::Method && operand == call.operands[1])
      return kInitializerBudget;
    bool isNewObject = argument.op == Op::Make && argument.layout() != module.pairLayout();
    if (smallBudget > kTinyBudget && (isNewObject || analysis::functionNamedBy(module, operand)))
      budget = std::max(budget, kSpecializingBudget);
  }
  return budget;
}

std::vector<ValueId> namedCalls(const Module& module, FunctionId caller) {
  return analysis::selectBackwards(module, caller, [&](const Instruction& instruction) {
    return analysis::namesItsCallee(module, instruction);
  });
}

class Inliner {
public:
  /// Without `isHot`, all that counts as small is tiny.
  Inliner(Module& module, std::optional<SideTable<FunctionId, bool>> isHot)
      : module_(module), isHot_(std::move(isHot)) {}

  void run() {
    analysis::Graph callGraph(module_.functions.size());
    for (FunctionId function : module_.liveFunctions()) {
      calls_[function] = namedCalls(module_, function);
      for (ValueId call : calls_[function]) {
        callGraph[function.index].push_back(module_[call].function().index);
        ++callCounts_[module_[call].function()];
      }
    }

    const size_t blocksBefore = module_.blocks.size();
    for (const std::vector<uint32_t>& component : analysis::componentsOf(callGraph))
      for (uint32_t index : std::views::reverse(component))
        if (FunctionId function = {index}; !calls_[function].empty())
          inlineInto(function);
    // A body that never returns may have cut off the only `closure` of a function.
    if (module_.blocks.size() > blocksBefore)
      removeUnusedCode(module_);
  }

private:
  /// For each of a function's calls, the size up to which a callee is small.
  std::vector<size_t> smallBudgetsIn(FunctionId caller, size_t size) const {
    const std::vector<ValueId>& calls = calls_[caller];
    if (!isHot_ || (*isHot_)[caller])
      return std::vector(calls.size(), isHot_ ? kSmallBudget : kTinyBudget);
    if (size > kMaxCallerSize) // It takes only wrappers, which have their own budget.
      return std::vector(calls.size(), kSmallBudget / 2);
    const analysis::Nesting nesting(module_, caller);
    std::vector<size_t> budgets;
    budgets.reserve(calls.size());
    for (ValueId value : calls) {
      const Instruction& call = module_[value];
      const bool isCommon = callCounts_[call.function()] > kMostColdCopies;
      budgets.push_back(isCommon && nesting.depthOf(call.block) == 0 ? kTinyBudget
                                                                     : kSmallBudget / 2);
    }
    return budgets;
  }

  void inlineInto(FunctionId caller) {
    std::vector<ValueId>& calls = calls_[caller];
    size_t size = analysis::sizeOf(module_, caller);
    const std::vector<size_t> budgets = smallBudgetsIn(caller, size);
    const size_t blocksBefore = module_[caller].blocks.size();
    for (size_t i = 0; i < calls.size(); ++i) {
      const Instruction& call = module_[calls[i]];
      const Function& callee = module_[call.function()];
      if (call.function() == caller || isRecursive_[call.function()] || callee.isCold)
        continue;
      if (size > kMaxCallerSize && !callee.prefersInlining)
        continue;
      if (Excerpt excerpt(module_, call, budgetFor(module_, call, budgets[i])); excerpt.fits()) {
        size += excerpt.size();
        std::vector<BlockId> body = excerpt.copy();
        Expansion(module_, calls[i]).enterBody(body);
      }
    }
    if (module_[caller].blocks.size() > blocksBefore) {
      orderBlocks(module_, caller);
      calls = namedCalls(module_, caller);
    }
    isRecursive_[caller] = std::ranges::any_of(
        calls, [&](ValueId call) { return module_[call].function() == caller; });
  }

  Module& module_;
  const std::optional<SideTable<FunctionId, bool>> isHot_;
  SideTable<FunctionId, std::vector<ValueId>> calls_;
  SideTable<FunctionId, size_t> callCounts_;
  SideTable<FunctionId, bool> isRecursive_;
};

} // namespace

void inlineCalls(Module& module) {
  Inliner(module, analysis::findHotFunctions(module)).run();
}

void inlineWrappers(Module& module) {
  Inliner(module, std::nullopt).run();
}

void unrollRecursion(Module& module) {
  const SideTable<FunctionId, bool> isHot = analysis::findHotFunctions(module);
  for (FunctionId function : module.liveFunctions()) {
    if (!isHot[function])
      continue;
    // All the copies are made first, so that none holds another.
    std::vector<std::pair<ValueId, std::vector<BlockId>>> copies;
    for (ValueId value : namedCalls(module, function)) {
      const Instruction& call = module[value];
      if (call.function() != function || call.isTailCall())
        continue;
      if (Excerpt excerpt(module, call, kUnrollingBudget); excerpt.fits())
        copies.emplace_back(value, excerpt.copy());
    }
    for (const auto& [call, body] : copies)
      Expansion(module, call).enterBody(body);
    if (!copies.empty())
      orderBlocks(module, function);
  }
}

} // namespace ingot::passes

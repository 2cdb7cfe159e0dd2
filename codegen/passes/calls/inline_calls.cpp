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
#include "frontend/support/id_map.h"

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
/// When the call initialises an instance.
constexpr size_t kInitializerBudget = 400;
constexpr size_t kUnrollingBudget = 40;
constexpr size_t kMaxCallerSize = 2000;
/// What counts as small is halved outside the hottest functions, which may add up to this size.
constexpr size_t kHotCodeSize = 15'000;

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

size_t budgetFor(const Module& module, const Instruction& call, size_t smallBudget) {
  const Function& callee = module[call.function()];
  auto returns = [&](BlockId block) { return module[module.terminatorOf(block)].op == Op::Return; };
  if (!callee.prefersInlining && std::ranges::none_of(callee.blocks, returns))
    return kFailingBudget;
  size_t budget = callee.prefersInlining ? kPreferredBudget : smallBudget;
  if (smallBudget == kTinyBudget)
    return budget;
  for (ValueId operand : std::span(call.operands).subspan(1)) {
    const Instruction& argument = module[operand];
    if (argument.op == Op::Make && callee.kind == Kind::Method && operand == call.operands[1])
      return kInitializerBudget;
    bool isNewObject = argument.op == Op::Make && argument.layout() != module.pairLayout();
    if (isNewObject || analysis::functionNamedBy(module, operand))
      budget = std::max(budget, kSpecializingBudget);
  }
  return budget;
}

std::vector<ValueId> namedCalls(const Module& module, FunctionId caller) {
  return analysis::selectBackwards(module, caller, [&](const Instruction& instruction) {
    return analysis::namesItsCallee(module, instruction);
  });
}

SideTable<FunctionId, size_t> allotSmallBudgets(const Module& module) {
  std::vector<FunctionId> functions = module.liveFunctions();
  SideTable<FunctionId, size_t> sizes;
  size_t total = 0;
  for (FunctionId function : functions)
    total += sizes[function] = analysis::sizeOf(module, function);
  if (total > kHotCodeSize) {
    const auto heat = analysis::estimateHeat(module, analysis::findFunctionUses(module));
    std::ranges::sort(functions, std::greater(), [&](FunctionId function) {
      return std::pair(heat[function].atMost, function);
    });
  }
  SideTable<FunctionId, size_t> budgets;
  total = 0;
  for (FunctionId function : functions) {
    total += sizes[function];
    budgets[function] = total <= kHotCodeSize ? kSmallBudget : kSmallBudget / 2;
  }
  return budgets;
}

/// Returns whether the caller now calls itself.
bool inlineInto(Module& module, FunctionId caller, const SideTable<FunctionId, bool>& isRecursive,
                size_t smallBudget) {
  size_t size = analysis::sizeOf(module, caller);
  const size_t blocksBefore = module[caller].blocks.size();
  for (ValueId value : namedCalls(module, caller)) {
    const Instruction& call = module[value];
    if (call.function() == caller || isRecursive[call.function()] || module[call.function()].isCold)
      continue;
    if (size > kMaxCallerSize && !module[call.function()].prefersInlining)
      continue;
    if (Excerpt excerpt(module, call, budgetFor(module, call, smallBudget)); excerpt.fits()) {
      size += excerpt.size();
      std::vector<BlockId> body = excerpt.copy();
      Expansion(module, value).enterBody(body);
    }
  }
  if (module[caller].blocks.size() > blocksBefore)
    orderBlocks(module, caller);
  return std::ranges::any_of(namedCalls(module, caller),
                             [&](ValueId call) { return module[call].function() == caller; });
}

void inlineAll(Module& module, auto smallBudgetOf) {
  analysis::Graph callGraph(module.functions.size());
  for (FunctionId function : module.liveFunctions())
    for (ValueId call : namedCalls(module, function))
      callGraph[function.index].push_back(module[call].function().index);

  const size_t blocksBefore = module.blocks.size();
  SideTable<FunctionId, bool> isRecursive;
  for (const std::vector<uint32_t>& component : analysis::componentsOf(callGraph))
    for (uint32_t index : std::views::reverse(component))
      if (FunctionId function = {index}; !module[function].isRemoved())
        isRecursive[function] = inlineInto(module, function, isRecursive, smallBudgetOf(function));
  // A body that never returns may have cut off the only `closure` of a function.
  if (module.blocks.size() > blocksBefore)
    removeUnusedCode(module);
}

} // namespace

void inlineCalls(Module& module) {
  const SideTable<FunctionId, size_t> budgets = allotSmallBudgets(module);
  inlineAll(module, [&](FunctionId function) { return budgets[function]; });
}

void inlineWrappers(Module& module) {
  inlineAll(module, [](FunctionId) { return kTinyBudget; });
}

void unrollRecursion(Module& module) {
  for (FunctionId function : module.liveFunctions()) {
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
    orderBlocks(module, function);
  }
}

} // namespace ingot::passes

// When a guess fails, a generic copy finishes the call. In a function that is called once and loops
// for long, that would be the rest of the program. So the loop becomes the start of a function of
// its own, which the copy can call again for the next trip:
//
//   func @f() {                           func @f() {
//     %n = ...                              %n = ...
//     jump ^loop(0)              =>         tail call @f.loop(0, %n)
//   ^loop(%i):                            }
//     ...                                 func @f.loop(%i, %n) { ... }
//
// In a nest of loops, even one trip of the outermost can be most of the run. So where a guess is in
// doubt, each loop around the innermost is outlined in turn, in any function. Its way back to the
// loop around it becomes a tail call too.
#include "codegen/analysis/heat.h"
#include "codegen/analysis/number_guesses.h"
#include "codegen/analysis/queries.h"
#include "codegen/analysis/restarts.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/copier.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/flow_graph.h"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace ingot::passes {
namespace {

using namespace ir;

/// Of the code after the loop that can also be reached without it, and so is there twice.
constexpr size_t kMostDuplicated = 40;
constexpr size_t kMostPassedValues = 32;
constexpr size_t kMostOutlinedLoops = 8;
constexpr size_t kFewestGenericOperations = 2;

using OptionalRestart = std::optional<analysis::Restart>;

/// A loop that is within no other, and all that can follow it. A loop that the function can restart
/// does not count as another, and what follows ends with its trip.
struct Tail {
  /// In reverse postorder, so the header is first.
  std::vector<BlockId> blocks;
  std::vector<ValueId> entries;
  /// The values from before it that it uses.
  std::set<ValueId> inputs;
  /// That loop, if this one is within it, and the jumps that end its trip.
  OptionalRestart around;
  std::vector<ValueId> backJumps;
};

std::unordered_set<BlockId> blocksAfter(const Module& module, BlockId start, BlockId end) {
  std::unordered_set<BlockId> reached;
  for (std::vector<BlockId> pending = {start}; !pending.empty();) {
    const BlockId block = pending.back();
    pending.pop_back();
    for (BlockId next : module.successorsOf(block))
      if (next != end && reached.insert(next).second)
        pending.push_back(next);
  }
  return reached;
}

/// None unless this loop is worth it.
std::optional<Tail> tailFrom(const Module& module, const FlowGraph& graph, BlockId header,
                             const OptionalRestart& around) {
  const std::unordered_set<BlockId> later =
      blocksAfter(module, header, around ? around->header : BlockId());
  Tail tail = {.around = around};
  if (around) {
    std::ranges::copy_if(around->backJumps, std::back_inserter(tail.backJumps),
                         [&](ValueId jump) { return later.contains(module[jump].block); });
    for (size_t i = 0; i < around->positions.size(); ++i)
      if (!around->positions[i])
        tail.inputs.insert(module.parametersOf(module[header].function)[i]);
  }
  size_t duplicated = 0;
  size_t operations = 0;
  for (BlockId block : graph.blocks()) {
    if (!later.contains(block))
      continue;
    const bool isInLoop = graph.isInLoop(block, header);
    duplicated += graph.dominates(header, block) ? 0 : analysis::sizeOf(module, block);
    tail.blocks.push_back(block);
    for (ValueId value : module[block].instructions) {
      operations += isInLoop && analysis::isGenericArithmetic(module[value]) ? 1 : 0;
      for (ValueId operand : module[value].operands)
        if (!module.asConstant(operand) && !later.contains(module[operand].block))
          tail.inputs.insert(operand);
    }
  }
  for (BlockId block : graph.predecessors(header)) {
    if (!later.contains(block))
      tail.entries.push_back(module.terminatorOf(block));
    else if (!graph.isInLoop(block, header)) // A cycle with two ways in is around the loop.
      return std::nullopt;
  }
  if (operations < kFewestGenericOperations || duplicated > kMostDuplicated ||
      tail.inputs.size() + module[header].parameters.size() > kMostPassedValues)
    return std::nullopt;
  return tail;
}

std::optional<Tail> findTail(const Module& module, FunctionId function, bool runsOnce,
                             std::span<const BlockId> doubts) {
  const FlowGraph graph(module, function);
  const OptionalRestart restart = analysis::findRestart(module, function);
  size_t tries = 0;
  for (BlockId block : graph.blocks()) {
    if (!graph.isHeader(block) || (restart && restart->header == block))
      continue;
    const bool isInner = restart && graph.isInLoop(block, restart->header);
    if (graph.loopDepth(block) > (isInner ? 2 : 1))
      continue;
    const bool isAroundDoubt = std::ranges::any_of(doubts, [&](BlockId doubt) {
      return graph.contains(doubt) && graph.isInLoop(doubt, block) &&
             graph.loopDepth(doubt) > graph.loopDepth(block);
    });
    if (!isAroundDoubt && (isInner || !runsOnce))
      continue;
    if (auto tail = tailFrom(module, graph, block, isInner ? restart : std::nullopt))
      return tail;
    if (++tries == 4 * kMostOutlinedLoops)
      break;
  }
  return std::nullopt;
}

void replaceJump(Module& module, ValueId jump, FunctionId callee, ValueList arguments) {
  module[module[jump].block].instructions.pop_back();
  Builder builder(module, module[jump].block, {});
  continueIn(builder, callee, std::move(arguments));
}

/// Has the function call itself for the next trip, in place of the tail's jumps.
void restartAfter(Module& module, FunctionId function, const Tail& tail) {
  const OptionalRestart& restart = tail.around;
  if (!restart || tail.backJumps.empty())
    return;
  analysis::allowRestart(module, function, *restart);
  for (ValueId jump : tail.backJumps)
    replaceJump(module, jump, function, analysis::restartArguments(module, *restart, jump));
}

/// The input that another is the length of, if any. Measuring that again keeps the two related.
ValueId measuredInput(const Module& module, const Tail& tail, ValueId input) {
  if (!analysis::isMeasurement(module[input]))
    return {};
  const ValueId measured = module[input].operands[0];
  const auto found = std::ranges::find_if(tail.inputs, [&](ValueId other) {
    return analysis::withoutAliases(module, other) == analysis::withoutAliases(module, measured) &&
           module[measured].type.contains(module[other].type) &&
           !analysis::isMeasurement(module[other]);
  });
  return found == tail.inputs.end() ? ValueId() : *found;
}

/// Each of `doubts` that is in the tail becomes its copy.
FunctionId outline(Module& module, FunctionId function, const Tail& tail,
                   std::span<BlockId> doubts) {
  restartAfter(module, function, tail);
  ValueList received = module[tail.blocks.front()].parameters;
  const size_t carried = received.size();
  std::ranges::copy_if(tail.inputs, std::back_inserter(received),
                       [&](ValueId input) { return !measuredInput(module, tail, input); });
  const FunctionId outlined =
      module.addFunction({.name = module[function].name + ".loop",
                          .span = module[function].span,
                          .arity = {.required = static_cast<uint32_t>(received.size())},
                          .isLibrary = analysis::isWhollyLibrary(module, function),
                          .resultType = module[function].resultType});
  const ValueList parameters = module.parametersOf(outlined);

  Copier copier(module);
  const std::vector<BlockId> copies = copier.copyBlocks(tail.blocks, outlined);
  for (size_t i = 0; i < copies.size(); ++i)
    std::ranges::replace(doubts, tail.blocks[i], copies[i]);
  for (size_t i = 0; i < received.size(); ++i) {
    module[parameters[i]].type = module[received[i]].type;
    module[parameters[i]].name = module[received[i]].name;
    if (i >= carried)
      copier.substitute(received[i], parameters[i]);
  }
  Builder start(module, outlined);
  for (ValueId input : tail.inputs) {
    if (const ValueId measured = measuredInput(module, tail, input)) {
      Instruction again = module[input];
      const auto position = std::ranges::find(received, measured) - received.begin();
      again.operands = {parameters[position]};
      copier.substitute(input, start.append(std::move(again)));
    }
  }
  start.jump(copies.front(),
             {parameters.begin(), parameters.begin() + static_cast<ptrdiff_t>(carried)});
  copier.redirect();

  for (ValueId jump : tail.entries) {
    ValueList arguments = module[jump].operands;
    std::ranges::copy(received | std::views::drop(carried), std::back_inserter(arguments));
    replaceJump(module, jump, outlined, std::move(arguments));
  }
  orderBlocks(module, function);
  orderBlocks(module, outlined);
  return outlined;
}

} // namespace

void outlineLoops(Module& module) {
  if (module.isForDebugger)
    return;
  const SideTable<FunctionId, analysis::Heat> heat =
      analysis::estimateHeat(module, analysis::findFunctionUses(module));
  const SideTable<ValueId, analysis::NumberGuess> guesses = analysis::guessNumbers(module);
  for (FunctionId function : module.liveFunctions()) {
    if (heat[function].atMost == heat[function].atEntry)
      continue;
    const bool runsOnce = heat[function].atEntry == 0;
    std::vector<BlockId> doubts = analysis::findDeepDoubts(module, function, guesses);
    for (size_t count = 0; count < kMostOutlinedLoops && (runsOnce || !doubts.empty()); ++count) {
      const std::optional<Tail> tail = findTail(module, function, runsOnce, doubts);
      if (!tail)
        break;
      function = outline(module, function, *tail, doubts);
    }
  }
}

} // namespace ingot::passes

// When a guess fails, a generic copy finishes the call. In a function that is called once and loops
// for long, that would be the rest of the program. So the loop becomes the start of a function of
// its own, which the copy can call again for the next trip:
//
//   func @f() {                           func @f() {
//     %n = ...                              %n = ...
//     jump ^loop(0)              =>         tail call @f.loop(0, %n)
//   ^loop(%i):                            }
//     ...                                 func @f.loop(%i, %n) { ... }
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

/// A loop that is within no other, and all that can follow it.
struct Tail {
  /// In reverse postorder, so the header is first.
  std::vector<BlockId> blocks;
  std::vector<ValueId> entries;
  /// The values from before it that it uses.
  std::set<ValueId> inputs;
};

std::unordered_set<BlockId> blocksAfter(const Module& module, BlockId start) {
  std::unordered_set<BlockId> reached;
  for (std::vector<BlockId> pending = {start}; !pending.empty();) {
    const BlockId block = pending.back();
    pending.pop_back();
    for (BlockId next : module.successorsOf(block))
      if (reached.insert(next).second)
        pending.push_back(next);
  }
  return reached;
}

/// None unless this outermost loop is worth it.
std::optional<Tail> tailFrom(const Module& module, const FlowGraph& graph, BlockId header) {
  const std::unordered_set<BlockId> later = blocksAfter(module, header);
  Tail tail;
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

std::optional<Tail> findTail(const Module& module, FunctionId function) {
  const FlowGraph graph(module, function);
  const std::optional<analysis::Restart> restart = analysis::findRestart(module, function);
  size_t tries = 0;
  for (BlockId block : graph.blocks()) {
    if (!graph.isHeader(block) || graph.loopDepth(block) > 1 ||
        (restart && restart->header == block))
      continue;
    if (std::optional<Tail> tail = tailFrom(module, graph, block))
      return tail;
    if (++tries == 4 * kMostOutlinedLoops)
      break;
  }
  return std::nullopt;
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

FunctionId outline(Module& module, FunctionId function, const Tail& tail) {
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
  const BlockId header = copier.copyBlocks(tail.blocks, outlined).front();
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
  start.jump(header, {parameters.begin(), parameters.begin() + static_cast<ptrdiff_t>(carried)});
  copier.redirect();

  for (ValueId jump : tail.entries) {
    ValueList arguments = module[jump].operands;
    std::ranges::copy(received | std::views::drop(carried), std::back_inserter(arguments));
    module[module[jump].block].instructions.pop_back();
    Builder builder(module, module[jump].block, {});
    continueIn(builder, outlined, std::move(arguments));
  }
  orderBlocks(module, function);
  orderBlocks(module, outlined);
  return outlined;
}

} // namespace

void outlineLoops(Module& module) {
  const SideTable<FunctionId, analysis::Heat> heat =
      analysis::estimateHeat(module, analysis::findFunctionUses(module));
  for (FunctionId function : module.liveFunctions()) {
    if (heat[function].atEntry > 0 || heat[function].atMost == 0 || module.isForDebugger)
      continue;
    for (size_t count = 0; count < kMostOutlinedLoops; ++count) {
      const std::optional<Tail> tail = findTail(module, function);
      if (!tail)
        break;
      function = outline(module, function, *tail);
    }
  }
}

} // namespace ingot::passes

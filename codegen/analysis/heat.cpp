#include "codegen/analysis/heat.h"

#include "codegen/analysis/components.h"
#include "codegen/analysis/queries.h"

#include <algorithm>
#include <map>

namespace ingot::analysis {
namespace {

using namespace ir;

/// To be within more loops than this says no more of how often code runs.
constexpr uint32_t kDeepestCountedLoop = 8;
/// In instructions, for all the hot functions together.
constexpr size_t kHotCodeSize = 15'000;

/// The blocks are in order, and only a jump can go back.
bool hasCycle(const Module& module, FunctionId function) {
  IdMap<BlockId, bool> isPassed;
  isPassed.reserve(module[function].blocks.size());
  return std::ranges::any_of(module[function].blocks, [&](BlockId block) {
    isPassed[block] = true;
    const Instruction& last = module[module.terminatorOf(block)];
    return last.op == Op::Jump && isPassed.contains(last.targets[0]);
  });
}

void countLoops(const Module& module, FunctionId function, SideTable<BlockId, uint32_t>& depths) {
  const Nesting nesting(module, function);
  for (BlockId block : module[function].blocks)
    depths[block] = std::min(nesting.depthOf(block), kDeepestCountedLoop);
}

} // namespace

Nesting::Nesting(const Module& module, FunctionId function) {
  if (!hasCycle(module, function))
    return;
  const FlowGraph& graph = graph_.emplace(module, function);
  for (BlockId block : graph.blocks())
    for (BlockId from : graph.predecessors(block))
      hasOtherCycles_ |=
          graph.position(from) >= graph.position(block) && !graph.dominates(block, from);
}

uint32_t Nesting::depthOf(BlockId block) const {
  if (!graph_)
    return 0;
  const bool mayBeOnOther = hasOtherCycles_ && graph_->mayRepeat(block);
  return std::max<uint32_t>(graph_->loopDepth(block), mayBeOnOther ? 1 : 0);
}

SideTable<FunctionId, Heat> estimateHeat(const Module& module, const FunctionUses& uses) {
  SideTable<BlockId, uint32_t> depths;
  Graph callers(module.functions.size());
  for (FunctionId function : module.liveFunctions()) {
    if (module[function].blocks.size() > 1)
      countLoops(module, function, depths);
    for (ValueId call : uses[function].calls)
      callers[function.index].push_back(module.ownerOf(call).index);
  }

  SideTable<FunctionId, Heat> heat;
  for (const std::vector<uint32_t>& component : componentsOf(callers)) {
    uint32_t around = 0;
    for (uint32_t index : component) {
      const FunctionUse& use = uses[FunctionId{index}];
      around = std::max<uint32_t>(around, use.isValue ? 1 : 0);
      for (ValueId call : use.calls)
        around = std::max(around, heat[module.ownerOf(call)].atEntry + depths[module[call].block]);
    }
    const bool recurs =
        component.size() > 1 || std::ranges::count(callers[component[0]], component[0]) > 0;
    for (uint32_t index : component) {
      Heat& own = heat[FunctionId{index}];
      own.atMost = own.atEntry = around + (recurs ? 1 : 0);
      for (BlockId block : module[FunctionId{index}].blocks)
        own.atMost = std::max(own.atMost, own.atEntry + depths[block]);
    }
  }
  return heat;
}

SideTable<FunctionId, bool> findHotFunctions(const Module& module) {
  const std::vector<FunctionId> functions = module.liveFunctions();
  SideTable<FunctionId, size_t> sizes;
  size_t total = 0;
  for (FunctionId function : functions)
    total += sizes[function] = sizeOf(module, function);

  SideTable<FunctionId, Heat> heat;
  uint32_t least = 0;
  if (total > kHotCodeSize) {
    heat = estimateHeat(module, findFunctionUses(module));
    std::map<uint32_t, size_t> sizesByHeat;
    for (FunctionId function : functions)
      sizesByHeat[heat[function].atMost] += sizes[function];
    for (auto level = sizesByHeat.begin(); total > kHotCodeSize; ++level) {
      total -= level->second;
      least = level->first + 1;
    }
  }
  SideTable<FunctionId, bool> isHot;
  for (FunctionId function : functions)
    isHot[function] = heat[function].atMost >= least;
  return isHot;
}

} // namespace ingot::analysis

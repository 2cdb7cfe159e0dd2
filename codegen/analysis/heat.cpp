#include "codegen/analysis/heat.h"

#include "codegen/analysis/components.h"
#include "frontend/ir/flow_graph.h"

#include <algorithm>

namespace ingot::analysis {
namespace {

using namespace ir;

/// To be within more loops than this says no more of how often code runs.
constexpr uint32_t kDeepestCountedLoop = 8;

void countLoops(const Module& module, FunctionId function, SideTable<BlockId, uint32_t>& depths) {
  const FlowGraph graph(module, function);
  for (BlockId block : graph.blocks())
    depths[block] = std::min(graph.loopDepth(block), kDeepestCountedLoop);
}

} // namespace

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

} // namespace ingot::analysis

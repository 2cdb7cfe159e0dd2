// Estimates how often code runs, by the number of loops and recursions that it is within.
#pragma once

#include "codegen/analysis/function_uses.h"
#include "frontend/ir/flow_graph.h"

namespace ingot::analysis {

struct Heat {
  /// Around the hottest call of it. It is 0 only for a function that runs a bounded number of
  /// times.
  uint32_t atEntry = 0;
  /// With its own loops.
  uint32_t atMost = 0;
};

SideTable<ir::FunctionId, Heat> estimateHeat(const ir::Module& module, const FunctionUses& uses);

/// The functions that are worth making larger: all those of a small program, and the hottest of a
/// large one. Those of one heat are treated alike, so that an edit to one seldom affects the rest.
SideTable<ir::FunctionId, bool> findHotFunctions(const ir::Module& module);

/// How many loops each block of one function is within. A cycle with two ways in counts too.
class Nesting {
public:
  Nesting(const ir::Module& module, ir::FunctionId function);
  uint32_t depthOf(ir::BlockId block) const;

private:
  /// None if there is no cycle.
  std::optional<ir::FlowGraph> graph_;
  bool hasOtherCycles_ = false;
};

} // namespace ingot::analysis

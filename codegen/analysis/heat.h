// Estimates how often code runs, by the number of loops and recursions that it is within.
#pragma once

#include "codegen/analysis/function_uses.h"

namespace ingot::analysis {

struct Heat {
  /// Around the hottest call of it. It is 0 only for a function that runs a bounded number of
  /// times.
  uint32_t atEntry = 0;
  /// With its own loops.
  uint32_t atMost = 0;
};

SideTable<ir::FunctionId, Heat> estimateHeat(const ir::Module& module, const FunctionUses& uses);

} // namespace ingot::analysis

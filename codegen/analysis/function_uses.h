// How each function is created and used, and what it takes from the functions around it.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

struct FunctionUse {
  /// Its `closure` instruction. A function without one is a constant.
  ir::ValueId closure;
  /// The known calls that name it.
  std::vector<ir::ValueId> calls;
  /// Whether anything but those calls can reach it.
  bool isValue = false;
};
using FunctionUses = SideTable<ir::FunctionId, FunctionUse>;

FunctionUses findFunctionUses(const ir::Module& module);

/// For each function, the values of other functions that it needs: for its own instructions, and
/// for the closures that it creates. They are in ascending order.
using FreeValues = SideTable<ir::FunctionId, std::vector<ir::ValueId>>;

/// A function in `lifted` is taken to have no closure: each of its callers needs its free values.
FreeValues findFreeValues(const ir::Module& module,
                          const SideTable<ir::FunctionId, bool>& lifted = {});

} // namespace ingot::analysis

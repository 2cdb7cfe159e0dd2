// A function that starts with a loop over its parameters can begin any trip afresh, by a tail call
// of itself.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

struct Restart {
  ir::BlockId header;
  std::vector<ir::ValueId> backJumps;
  /// For each parameter of the function, its position among the header's. None if it stays the
  /// same.
  std::vector<std::optional<size_t>> positions;
};

std::optional<Restart> findRestart(const ir::Module& module, ir::FunctionId function);

/// For the call that takes the place of one of the back jumps.
ir::ValueList restartArguments(const ir::Module& module, const Restart& restart, ir::ValueId jump);

/// Lets the function's parameters be what any trip starts with.
void allowRestart(ir::Module& module, ir::FunctionId function, const Restart& restart);

} // namespace ingot::analysis

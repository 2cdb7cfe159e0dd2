#pragma once

#include "codegen/analysis/restarts.h"
#include "frontend/ir/builder.h"

#include <unordered_map>

namespace ingot::passes {

/// A cold copy of a function as it is now, which can take over a call of it at the start of any of
/// some blocks. The original is then free to make assumptions, as long as it leaves for the copy
/// when one fails. This is deoptimisation, arranged ahead of time.
///
/// The copy's parameters are the number of the block and the values that are live there.
class Fallback {
public:
  /// The function's closures must have been converted. No block may be the target of a branch.
  /// Given a restart, the copy only finishes a trip of that loop, and then calls the original.
  Fallback(ir::Module& module, ir::FunctionId function, std::span<const ir::BlockId> resumable,
           const std::optional<analysis::Restart>& restart);

  /// The most values that any of these blocks would have to pass to a copy.
  static size_t widthFor(const ir::Module& module, ir::FunctionId function,
                         std::span<const ir::BlockId> resumable);

  /// Ends the builder's block, within the function, by going on from `block` in the copy.
  void resume(ir::Builder& builder, ir::BlockId block) const;

  /// Turns a direct call of the function, whose entry must be resumable, into one of the copy.
  void redirect(ir::Instruction& call) const;

private:
  struct Entrance {
    uint32_t number;
    /// The block's parameters, then the other values that are live at its start.
    ir::ValueList values;
    /// For each of those, which parameter of the copy takes it, leaving out the first.
    std::vector<size_t> slots;
  };

  std::vector<ir::ValueId> argumentsFor(ir::BlockId block,
                                        std::span<const ir::ValueId> values) const;

  ir::Module& module_;
  ir::FunctionId copy_;
  std::unordered_map<ir::BlockId, Entrance> entrances_;
};

} // namespace ingot::passes

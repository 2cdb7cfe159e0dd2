#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

/// Tells which calls may return more than once, because a continuation can be captured within them.
/// A second return restores the stack but not the heap, so mutable state that lives across such a
/// call must stay in the heap.
class Reentry {
public:
  explicit Reentry(const ir::Module& module);

  bool mayReturnTwice(const ir::Instruction& instruction) const;

private:
  bool isPossible_ = false;
  SideTable<ir::FunctionId, bool> mayCapture_;
};

} // namespace ingot::analysis

#include "frontend/ir/join.h"

namespace ingot::ir {

void Join::arrive(ValueId value) {
  if (builder_.isTerminated())
    return;
  if (!block_) {
    block_ = builder_.addBlock(name_);
    if (value)
      result_ = builder_.module().addParameter(block_);
  }
  builder_.jump(block_, value ? std::vector{value} : std::vector<ValueId>());
}

ValueId Join::finish() {
  if (block_)
    builder_.moveTo(block_);
  return result_;
}

} // namespace ingot::ir

#pragma once

#include "frontend/ir/builder.h"

namespace ingot::ir {

/// Brings paths of control together. Its block exists only once some path has reached it.
class Join {
public:
  Join(Builder& builder, std::string name) : builder_(builder), name_(std::move(name)) {}

  /// Ends the current block, unless it has ended. Either every path brings a value or none does.
  void arrive(ValueId value = {});
  /// Continues after the paths, if there were any, and gives their value.
  ValueId finish();

private:
  Builder& builder_;
  std::string name_;
  BlockId block_;
  ValueId result_;
};

} // namespace ingot::ir

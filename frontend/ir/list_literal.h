#pragma once

#include "frontend/ir/builder.h"

namespace ingot::ir {

/// Builds a list from the items of a literal. A long run of constants is copied from a table, so
/// that it takes no more code than a short one.
class ListLiteral {
public:
  explicit ListLiteral(Builder& code);

  void add(ValueId item);
  ValueId finish();

private:
  void appendConstants();

  Builder& code_;
  ValueId list_;
  /// Those that have been added, but not yet appended.
  std::vector<ValueId> constants_;
};

} // namespace ingot::ir

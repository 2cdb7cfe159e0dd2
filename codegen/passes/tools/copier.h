#pragma once

#include "frontend/ir/module.h"
#include "frontend/support/id_map.h"

namespace ingot::passes {

/// Copies code, together with the functions whose closures it creates. The copies go on referring
/// to the originals until `redirect`.
class Copier {
public:
  explicit Copier(ir::Module& module) : module_(module) {}

  /// Gives new blocks of `host`, in the same order.
  std::vector<ir::BlockId> copyBlocks(std::span<const ir::BlockId> blocks, ir::FunctionId host);
  /// Where the function refers to itself, its copy still means the original.
  ir::FunctionId copyFunction(ir::FunctionId function);

  /// Has the copies use `replacement` for an original value, in place of that value's own copy.
  void substitute(ir::ValueId original, ir::ValueId replacement) {
    values_[original] = replacement;
  }
  /// Makes the copies refer to each other.
  void redirect();

private:
  ir::ValueId copyValue(ir::ValueId value, ir::BlockId twin);
  ir::Type redirected(const ir::Type& type) const;

  ir::Module& module_;
  std::vector<ir::ValueId> copies_;
  IdMap<ir::ValueId, ir::ValueId> values_;
  IdMap<ir::BlockId, ir::BlockId> blocks_;
  IdMap<ir::FunctionId, ir::FunctionId> nested_;
};

} // namespace ingot::passes

// The evaluator: runs a module as its frontend made it, with none of the compiler's passes.
//
// Loading resolves the module, once, into the register code of code.h. Its closures are ordinary
// ones, which call and are called by compiled code.
#pragma once

#include "frontend/ir/module.h"
#include "runtime/abi/value.h"

namespace ingot::eval {

struct LoadOptions {
  const Sources& sources;
  /// As in Language.
  bool hasContinuations;
  /// Whether all its globals are linked by name, and not only the shared ones.
  bool isPiece = false;
  /// A vector of what `ir::Module::liveValue` refers to.
  abi::Value liveValues = abi::kAbsent;
};

/// Gives a function without parameters that runs the initializers and returns the result of the
/// last. It needs neither the module nor the sources.
abi::Value load(ir::Module& module, const LoadOptions& options);

} // namespace ingot::eval

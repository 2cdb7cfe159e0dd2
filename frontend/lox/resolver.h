#pragma once

#include "frontend/lox/syntax.h"

namespace ingot::lox {

struct Variable {
  std::string_view name;
  bool isGlobal = false;
  /// A local that is assigned, or that is captured before it has its value.
  bool needsCell = false;
  /// A global that the program may use while it still holds the native of that name.
  bool needsNative = false;
};

/// Binds each name in the tree to a variable, and reports the errors of scope. It warns of a global
/// that is never defined, or that top-level code uses before its definition.
Table<Variable> resolve(Program& program, Diagnostics& diagnostics);

} // namespace ingot::lox

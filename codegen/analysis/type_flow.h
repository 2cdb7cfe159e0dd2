// Whole-program type inference.
//
// This is sparse conditional propagation (Wegman and Zadeck) over a monovariant flow analysis
// (0CFA): starting from the initializers, types flow through calls, globals, fields and containers
// until nothing changes, and an instruction counts only once execution can get to it. Because
// origins are part of a type, the same fixed point says which functions reach each call.
//
// An object escapes when it goes where the analysis cannot follow, such as into the runtime. From
// then on it may be called with anything and hold anything, and whatever it holds escapes too. In
// return, a whole kind in a type need only stand for objects that have escaped.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

struct TypeFlow {
  /// Whether execution can get to an instruction.
  SideTable<ir::ValueId, bool> isReached;
  SideTable<ir::ValueId, ir::Type> values;
  SideTable<ir::FunctionId, ir::Type> results;
  SideTable<ir::GlobalId, ir::Type> globals;
  SideTable<ir::FieldId, ir::Type> fields;
  SideTable<ir::ClassId, bool> classEscapes;
};

TypeFlow findTypeFlow(const ir::Module& module);

/// The vectors and lists that each value can be, by the instructions that allocate them. Those that
/// escape, or that a second thread may use, show only as their whole kind.
SideTable<ir::ValueId, ir::Type> findArrayOrigins(const ir::Module& module);

} // namespace ingot::analysis

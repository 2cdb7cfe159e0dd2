// Finds the places that hold floats as a rule, though inference cannot rule out other values: the
// coordinates of a record that is once made from an exact 0, or a join of a float with `false`. The
// evidence is that the program tests what it finds there for a float. A mistake costs only speed.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

struct UsualFloats {
  std::vector<ir::FieldId> fields;
  /// Of blocks other than entries. Each is at times passed a float that need not be boxed.
  std::vector<ir::ValueId> parameters;
};

UsualFloats findUsualFloats(const ir::Module& module);

} // namespace ingot::analysis

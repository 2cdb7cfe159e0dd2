// Keywords whose meaning is a value that compile-time code has given.
#pragma once

#include "frontend/ir/evaluator.h"
#include "frontend/scheme/macros/macro.h"

namespace ingot::scheme {

class Stage;

class ProceduralMacro final : public Macro {
public:
  /// It is defined in the current scope, and its procedure is of the current stage.
  ProceduralMacro(Expander& expander, Kept procedure, bool takesAssignments);

  const Syntax* apply(Expander& expander, const Syntax* form) const override;
  bool standsAlone() const override { return true; }
  bool takesAssignments() const override { return takesAssignments_; }
  std::vector<Binding> references() const override;

private:
  const Expander& expander_;
  Stage& stage_;
  Kept procedure_;
  Scope home_;
  bool takesAssignments_;
};

/// From `make-compile-time-value`. It is only for other macros to look up.
class CompileTimeValue final : public Macro {
public:
  CompileTimeValue(const Expander& expander, Kept box)
      : Macro(expander), value(region.keepValue(std::move(box))) {}

  const Kept value;
};

} // namespace ingot::scheme

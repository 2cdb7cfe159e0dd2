// What a keyword means, unless it is one of the expander's own forms.
#pragma once

#include "frontend/scheme/syntax.h"

namespace ingot::scheme {

class Expander;

class Macro {
public:
  /// It belongs to the expander's current region.
  explicit Macro(const Expander& expander);
  Macro(const Macro&) = delete;
  Macro& operator=(const Macro&) = delete;
  virtual ~Macro() = default;

  /// Rewrites a use. All that the macro adds has the span of that use, so errors in the result
  /// point at what the user wrote. Some keywords, such as the name of a module, have no uses.
  virtual const Syntax* apply(Expander& expander, const Syntax* form) const;
  /// Whether its keyword alone is a use, and whether an assignment to it is.
  virtual bool standsAlone() const { return false; }
  virtual bool takesAssignments() const { return false; }
  /// What the identifiers that it adds can mean.
  virtual std::vector<Binding> references() const { return {}; }

  Region& region;
};

/// Null for one of the expander's own forms.
Region* regionOf(Binding binding);

/// Null if the binding is anything else.
template <typename Sort>
const Sort* macroAs(const Binding& binding) {
  const Macro* const* macro = std::get_if<const Macro*>(&binding);
  return macro != nullptr ? dynamic_cast<const Sort*>(*macro) : nullptr;
}

} // namespace ingot::scheme

#include "frontend/scheme/macros/macro.h"

#include "frontend/scheme/expand/expander.h"

namespace ingot::scheme {

Macro::Macro(const Expander& expander) : region(*expander.region) {}

const Syntax* Macro::apply(Expander& /*expander*/, const Syntax* form) const {
  reject(form->span, inQuotes(describe(form->car())) + " is neither a procedure nor a macro");
}

Region* regionOf(Binding binding) {
  if (const Macro* const* macro = std::get_if<const Macro*>(&binding))
    return &(*macro)->region;
  Variable* const* variable = std::get_if<Variable*>(&binding);
  return variable != nullptr ? (*variable)->region : nullptr;
}

} // namespace ingot::scheme

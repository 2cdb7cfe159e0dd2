// Calls of SRFI 48's `format` whose format string is a literal.
#pragma once

#include "frontend/scheme/expand/expander.h"

namespace ingot::scheme {

/// Turns such a call into a call for each directive. Any other comes back as it is, and so does one
/// whose string is wrong or does not fit its arguments, with a warning: it fails if it runs.
Expression* expandLiteralFormat(Expander& expander, Expression* call);

} // namespace ingot::scheme

// `foreign-ref`, `foreign-set!`, `foreign-sizeof` and `foreign-alignof`: procedures whose first
// argument is the name of a type.
#pragma once

#include "frontend/scheme/expand/expander.h"

namespace ingot::scheme {

/// If the call is of one of them and quotes its type, gives just that type's code. Otherwise null.
Expression* specializeForeignAccess(Expander& expander, Expression* callee,
                                    const Expressions& arguments, Span span);

} // namespace ingot::scheme

// Procedures that call C, and those that C can call.
#pragma once

#include "frontend/scheme/foreign/glue.h"

namespace ingot::scheme {

/// The text of a literal string, which must be a name in C.
const std::string& cNameIn(const Use& use, const Syntax* literal);

/// A lambda that calls the function at an address, or with no address the function of that name.
Expression* callerOf(Expander& expander, const std::string& name, Variable* address,
                     const Prototype& prototype, Span span);

/// A lambda that takes the address of a `CFrame`, and answers that call with a procedure.
Expression* answererOf(Expander& expander, const std::string& name, Variable* procedure,
                       const Prototype& prototype, Span span);

} // namespace ingot::scheme

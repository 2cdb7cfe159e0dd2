// The builtins. They are not values, so each call becomes the builtin's own code.
#pragma once

#include "frontend/jcscheme/library.h"

namespace ingot::jcscheme {

struct Builtin;

/// Null if there is none.
const Builtin* findBuiltin(std::string_view name);
std::vector<std::string_view> builtinNames();

/// A wrong number of arguments, like a wrong type, fails at run time.
ValueId applyBuiltin(const Builtin& builtin, const Values& arguments, Code& code, Library& library);

} // namespace ingot::jcscheme

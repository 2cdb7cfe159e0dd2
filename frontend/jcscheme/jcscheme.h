// JCScheme: a lexically scoped Lisp with automatic currying. See docs/jcscheme.md.
#pragma once

#include "frontend/ir/language.h"

namespace ingot::jcscheme {

extern const Language kLanguage;

} // namespace ingot::jcscheme

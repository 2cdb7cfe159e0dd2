// jellyfish: a Lisp with dynamic scope, and special forms that are values. See docs/jellyfish.md.
#pragma once

#include "frontend/ir/language.h"

namespace ingot::jellyfish {

extern const Language kLanguage asm("ingot_language_jellyfish");

} // namespace ingot::jellyfish

// R7RS-small Scheme.
#pragma once

#include "frontend/ir/language.h"

namespace ingot::scheme {

extern const Language kLanguage asm("ingot_language_scheme");

} // namespace ingot::scheme

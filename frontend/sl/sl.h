// SimpleLanguage, and its fork NMSL.
#pragma once

#include "frontend/ir/language.h"

namespace ingot::sl {

extern const Language kSimpleLanguage asm("ingot_language_sl");
extern const Language kNmsl asm("ingot_language_nmsl");

} // namespace ingot::sl

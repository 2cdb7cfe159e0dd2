// Lox, the language of Crafting Interpreters.
#pragma once

#include "frontend/ir/language.h"

namespace ingot::lox {

extern const Language kLanguage;

} // namespace ingot::lox

// yon, a concatenative language: a program is a sequence of words that work on one stack.
#pragma once

#include "frontend/ir/language.h"

namespace ingot::yon {

extern const Language kLanguage;

} // namespace ingot::yon

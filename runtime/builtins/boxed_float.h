// Floats that are too large or too small to be self-tagged.
#pragma once

#include "runtime/abi/value.h"

namespace ingot::runtime {

[[gnu::cold]] abi::Value allocateBoxedFloat(double number);

} // namespace ingot::runtime

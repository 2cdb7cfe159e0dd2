// Symbols. There is one for each name, outside the heap, and it lives as long as the program.
#pragma once

#include "runtime/abi/value.h"

#include <string_view>

namespace ingot::runtime {

/// The name is in UTF-8. It does not allocate in the heap.
abi::Value intern(std::string_view name);

} // namespace ingot::runtime

#pragma once

#include "frontend/ir/module.h"
#include "frontend/jcscheme/syntax.h"

namespace ingot::jcscheme {

/// Which values of top-level forms are printed.
enum class Echo : uint8_t { AllButVoid, All };

void lower(std::span<const Expression> program, Echo echo, ir::Module& module);

} // namespace ingot::jcscheme

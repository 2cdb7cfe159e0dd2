// Rewrites divisions so that their wide dividends are never made.
#pragma once

#include "codegen/analysis/wide_arithmetic.h"

namespace ingot::passes {

/// Does so for the `products` and the `congruences`, whose operands must be known as integers.
void reduceProducts(ir::Module& module, const analysis::WideArithmetic& wide);

} // namespace ingot::passes

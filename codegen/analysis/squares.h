#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

/// If an instruction asks whether a sum of squares is below zero, that sum. The answer is no unless
/// the sum's type allows a complex number, as it does if any of its terms can be one. This is what
/// shows that the square root of such a sum is real.
ir::ValueId sumOfSquaresTestedBy(const ir::Module& module, const ir::Instruction& instruction);

} // namespace ingot::analysis

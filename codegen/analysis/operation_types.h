// The type of an operation's result, as far as the types of its operands decide it.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

/// True, false or either: whether a value of this type passes the test.
ir::Type outcomeOfTest(const ir::Type& type, const ir::Type& test);

/// For tests, aliases and primitives; any other operation gives every value.
ir::Type operationType(const ir::Module& module, const ir::Instruction& instruction,
                       std::span<const ir::Type> operands);

/// The same, from the types that the operands have now.
ir::Type operationType(const ir::Module& module, const ir::Instruction& instruction);

} // namespace ingot::analysis

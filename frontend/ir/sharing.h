#pragma once

#include "frontend/ir/module.h"

namespace ingot::ir {

/// Makes a program that is to be compiled share its globals with the evaluator, by ordinary IR. A
/// global that pieces read is published each time it is set. One that they may write becomes the
/// car of a constant pair, which is published at the start.
void publishSharedGlobals(Module& module);

} // namespace ingot::ir

#pragma once

#include "frontend/ir/module.h"

namespace ingot::ir {

/// Makes a program that is to be compiled share its globals with the evaluator, by ordinary IR. A
/// global that pieces read is published each time it is set. One that they may write becomes the
/// car of a constant pair, which is published at the start.
void publishSharedGlobals(Module& module);

/// Those constant pairs. The cdr of one is absent, or a *watch*: another pair, whose car the
/// evaluator makes false before it runs any code that can write that global.
std::vector<ValueId> boxesOfGlobals(const Module& module);

/// The watch that the boxes share, if any has one.
ValueId watchOfGlobals(const Module& module);

} // namespace ingot::ir

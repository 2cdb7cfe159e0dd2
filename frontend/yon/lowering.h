// From a program to a module. A body becomes up to two functions, each only if it is needed:
//
// - Its *routine*, which code that knows the body calls. With a static effect, it has a parameter
//   for each input, and returns nil, its one output or a record of them.
// - Its *func*, the value. That has no parameters, and calls the routine on the real stack.
#pragma once

#include "frontend/ir/module.h"
#include "frontend/yon/inference.h"
#include "frontend/yon/vocabulary.h"

namespace ingot::yon {

/// A program from a prompt goes on from the stack, the variables and the funcs of the earlier ones,
/// and shows the stack that it leaves.
void lower(const Program& program, const Vocabulary& vocabulary, Inference& inference,
           ir::Module& module);

} // namespace ingot::yon

#pragma once

#include "frontend/sl/syntax.h"
#include "frontend/support/diagnostics.h"

#include <set>

namespace ingot::sl {

using Names = std::set<std::string, std::less<>>;

/// Finds the variables of a named function or a prompt, and what each name and label in it stands
/// for. A prompt also sees the `persistent` variables, which earlier ones have left.
void resolve(Function& function, Dialect dialect, Diagnostics& diagnostics,
             const Names& persistent = {});

} // namespace ingot::sl

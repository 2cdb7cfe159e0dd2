#pragma once

#include "frontend/ir/module.h"
#include "frontend/support/diagnostics.h"

namespace ingot::analysis {

/// Tells where a loop or a recursion still boxes, checks or calls indirectly, in the order of the
/// source. What happens in a library's inlined code is put at the user's call. The module must have
/// been through all the passes.
std::vector<Diagnostic> findRemarks(const ir::Module& module);

} // namespace ingot::analysis

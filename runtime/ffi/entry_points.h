// The addresses that C can call, and the procedures behind them: see primitives/ffi.def.
#pragma once

#include "runtime/ffi/crossing.h"

namespace ingot::runtime {

/// The work of a request that came through an entry point.
void callEntryPoint(const Request& request, int64_t number);

} // namespace ingot::runtime

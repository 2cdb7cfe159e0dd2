#pragma once

#include "frontend/ir/session.h"

namespace ingot::scheme {

/// Serves the REPL, and the requests of (ingot eval).
std::unique_ptr<Session> startSession(FrontendContext& context);

} // namespace ingot::scheme

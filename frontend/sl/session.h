#pragma once

#include "frontend/ir/session.h"
#include "frontend/sl/scanner.h"

namespace ingot::sl {

/// A piece that is not typed defines functions. With the mode 1, it then runs its `main`.
std::unique_ptr<Session> startSession(Dialect dialect, FrontendContext& context);

} // namespace ingot::sl

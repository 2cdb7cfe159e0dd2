// yon at the REPL.
#pragma once

#include "frontend/ir/session.h"

namespace ingot::yon {

std::unique_ptr<Session> startSession(FrontendContext& context);

} // namespace ingot::yon

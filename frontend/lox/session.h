#pragma once

#include "frontend/ir/session.h"

namespace ingot::lox {

/// Lox's REPL, which prints the value of an expression that is typed without its `;`.
std::unique_ptr<Session> startSession(FrontendContext& context);

} // namespace ingot::lox

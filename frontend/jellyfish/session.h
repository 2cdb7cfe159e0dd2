#pragma once

#include "frontend/ir/session.h"

namespace ingot::jellyfish {

std::unique_ptr<Session> startSession(FrontendContext& context);

} // namespace ingot::jellyfish

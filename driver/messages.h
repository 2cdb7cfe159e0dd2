// Diagnostics, for people and for editors.
#pragma once

#include "frontend/support/diagnostics.h"

#include <string>

namespace ingot::driver {

enum class MessageStyle : uint8_t { Plain, Coloured, Json };

/// For all the messages from now on. They start as plain text.
void setMessageStyle(MessageStyle style);
MessageStyle messageStyle();

// These give whole lines.
std::string formatDiagnostic(const Diagnostic& diagnostic, const Sources& sources);
std::string formatDiagnostics(const Diagnostics& diagnostics, const Sources& sources);
std::string formatFailure(std::string_view message);

} // namespace ingot::driver

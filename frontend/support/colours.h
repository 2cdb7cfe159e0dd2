// Whether diagnostics are in colour.
#pragma once

#include "frontend/support/diagnostics.h"

#include <cstdlib>
#include <unistd.h>

namespace ingot {

/// Whether stderr is a terminal that understands escape sequences.
inline bool stderrIsTerminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && terminal != nullptr && std::string_view(terminal) != "dumb";
}

/// Follows https://no-color.org.
inline Colours coloursOfStderr() {
  const char* refusal = std::getenv("NO_COLOR");
  const bool isRefused = refusal != nullptr && *refusal != '\0';
  return stderrIsTerminal() && !isRefused ? Colours::Terminal : Colours::None;
}

} // namespace ingot

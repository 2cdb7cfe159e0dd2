// What the REPL takes beside code, in any language: a comma and a word, at the start of a piece.
#pragma once

#include "runtime/gc/control.h"

#include <string>
#include <string_view>

namespace ingot::driver {

inline constexpr std::string_view kReplHelp =
    ",help        Shows this\n"
    ",time CODE   Runs the code, and says what that took\n"
    "Tab          Completes a name, or lists the choices\n"
    "Up, Down     Recall what was typed; Ctrl-R searches it\n"
    "Ctrl-C       Drops what has been typed, or stops what is running\n"
    "Ctrl-D       Exits\n";

/// The comma and the word that a text starts with after any blanks, or nothing.
std::string_view commandIn(std::string_view text);

/// For `,time`. It counts from when it is made.
class Meter {
public:
  Meter();
  /// One line.
  std::string report() const;

private:
  int64_t steadyTime_;
  int64_t processorTime_;
  gc::Statistics heap_;
};

} // namespace ingot::driver

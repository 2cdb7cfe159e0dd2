// What a program can do to its own functions and frames, from the names that `main` can reach.
#pragma once

#include "frontend/sl/library.h"

namespace ingot::sl {

/// The text of a call of `defineFunction` or `eval`, where it is known at compile time. It is
/// compiled with the program, and the call only puts its functions in place.
struct KnownText {
  Script script;
  /// If it is not empty, the call fails with it.
  std::string error;
  bool runsMain = false;
};

struct Reach {
  /// Whether text that is computed at run time can be evaluated. It may redefine any function.
  bool isOpen = false;
  /// Whether anything can look at the active calls.
  bool seesFrames = false;
  /// By the expression that starts with the call.
  std::map<const Expression*, KnownText> texts;
  /// The names that those texts define.
  std::set<std::string_view> redefined;

  bool mayRedefine(std::string_view name) const { return isOpen || redefined.contains(name); }
};

Reach findReach(const Script& program, const Library& library, Sources& sources);

} // namespace ingot::sl

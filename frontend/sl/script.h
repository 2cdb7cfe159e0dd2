// A text that defines functions, parsed and resolved, with the files that it loads.
#pragma once

#include "frontend/sl/parser.h"
#include "frontend/sl/resolver.h"

#include <map>

namespace ingot::sl {

struct Script {
  /// The files that it loads, then its own.
  std::vector<Unit> units;
  /// The last definition of each name.
  std::map<std::string_view, const Function*> definitions;
  /// Its own, not that of a file that it loads.
  const Function* main = nullptr;

  const Function* find(std::string_view name) const;
  /// The statements that it has outside functions, if it was typed.
  const Function* prompt() const { return units.back().prompt.get(); }
};

struct ReadOptions {
  Dialect dialect;
  Source source = Source::File;
  /// The variables that a prompt finds declared.
  const Names* persistent = nullptr;
};

/// If it reports an error, the script is of no use.
Script readScript(FileId file, const ReadOptions& options, Sources& sources,
                  Diagnostics& diagnostics);

} // namespace ingot::sl

// The compiler from top to bottom: source, typed IR, object code, executable.
#pragma once

#include "driver/c_library.h"
#include "driver/cache.h"
#include "driver/input.h"
#include "driver/stopwatch.h"

#include <functional>

namespace ingot::driver {

/// Its steps are taken in order, as far as the caller wants. Each returns what it has made or has
/// to say, and may throw a Failure or a Fault. They need the stack of `runOnLargeStack`.
class Compilation {
public:
  /// The files that the program reads are added to `sources`.
  Compilation(const Options& options, const Input& input, Sources& sources);

  /// Source to typed IR. No step may follow an error.
  Diagnostics lower();

  /// Runs the passes, and gives the remarks if the options ask for them. `show` receives the IR
  /// after each of the options' `printedPasses`.
  std::vector<Diagnostic> runPasses(const std::function<void(std::string_view text)>& show);

  /// Gives text in one piece, or else object files.
  std::vector<std::string> generateCode(PartCache& cache);

  /// Joins those pieces into the bytes of the output.
  std::string link(std::vector<std::string> pieces);

  const Exports& exports() const { return exports_; }
  const Stopwatch& stopwatch() const { return stopwatch_; }

private:
  bool isIrText() const;
  std::vector<std::string> runBackend(backend::OutputKind output, PartCache& cache);

  const Options& options_;
  const Input& input_;
  Sources& sources_;
  ir::Module module_;
  Exports exports_;
  Stopwatch stopwatch_;
};

} // namespace ingot::driver

// A program's exports to C, and the archive and the header of `--emit lib`.
#pragma once

#include "driver/options.h"

namespace ingot::driver {

struct Export {
  std::string name;
  /// In C, without the semicolon.
  std::string declaration;
};

using Exports = std::vector<Export>;

/// In the order of the program, which no pass must have changed. It reports the names that C could
/// not be given.
Exports findExports(const ir::Module& module, const Options& options, Diagnostics& diagnostics);

/// Fails unless the output gives the library a name, and its header can be written without loss.
void checkLibraryOutput(const Options& options);
/// `NAME.h` beside `libNAME.a`.
std::string headerPathOf(const Options& options);
/// That name, with an underscore for each byte that cannot be in a name of C.
std::string libraryPrefixOf(const Options& options);

std::string makeHeader(const Options& options, const Exports& exports);
std::string makeArchive(const std::string& object);

} // namespace ingot::driver

#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace ingot::driver {

/// Sees the linker's errors before they are reported as the compiler's own fault, and may fail.
using ErrorHandler = std::function<void(std::string_view errors)>;

/// The C code of a program.
struct ForeignCode {
  /// Object files, archives and shared libraries, by the paths that the user gave.
  std::vector<std::string> objects;
  /// What the search for each `-l` has found.
  std::vector<std::string> libraries;

  // These are empty for a static executable.

  /// The path of the dynamic loader on the target.
  std::string loader;
  /// The parts of the C library that are shared.
  std::vector<std::string> systemLibraries;
  /// Where to look for the libraries that others name.
  std::vector<std::string> folders;
};

/// Links a program's object files with its C code, and with the runtime and the system libraries in
/// the folder `libraries`, and returns the bytes of an executable.
std::string linkExecutable(std::span<const std::string> objects, const ForeignCode& foreign,
                           const std::filesystem::path& libraries, const ErrorHandler& onErrors);

/// Whether the runtime or a system library in the folder `libraries` defines a symbol.
bool isDefinedByLibraries(std::string_view symbol, const std::filesystem::path& libraries);

/// The bytes of one object file that stands for them all.
std::string combineObjects(std::span<const std::string> objects);

/// What a C compiler needs after a program's object file to link it, quoted for a shell.
std::string flagsForCCompiler(const std::filesystem::path& libraries, bool isDynamic);

} // namespace ingot::driver

// The machines that ingot compiles for.
#pragma once

#include "codegen/llvm/backend.h"

#include <array>
#include <filesystem>
#include <string_view>

namespace ingot::driver {

struct Target {
  /// As `--target`, `uname -m` and qemu spell it.
  std::string_view name;
  backend::Architecture architecture;
  /// Where every Linux of this architecture has its dynamic loader.
  std::string_view loader;
  /// The Debian packages that a build of ingot on another host needs for this target.
  std::string_view crossPackages;

  bool isHost() const;
};

inline constexpr std::array<Target, 2> kTargets = {{
    {"x86_64", backend::Architecture::X86_64, "/lib64/ld-linux-x86-64.so.2",
     "g++-x86-64-linux-gnu libgmp-dev:amd64 libunistring-dev:amd64 libpcre2-dev:amd64"},
    {"aarch64", backend::Architecture::AArch64, "/lib/ld-linux-aarch64.so.1",
     "g++-aarch64-linux-gnu libgmp-dev:arm64 libunistring-dev:arm64 libpcre2-dev:arm64"},
}};

const Target& hostTarget();

/// The folder with the target's runtime and system libraries, found from the compiler's own path.
/// Fails if there is none.
std::filesystem::path libraryFolder(const Target& target);

std::filesystem::path debuggerScriptPath();

} // namespace ingot::driver

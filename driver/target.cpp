#include "driver/target.h"

#include "driver/failure.h"

#include <algorithm>

namespace ingot::driver {
namespace {

std::filesystem::path supportFolder() {
  std::error_code error;
  std::filesystem::path compiler = std::filesystem::read_symlink("/proc/self/exe", error);
  if (error)
    fail(Status::Internal, "cannot read /proc/self/exe: " + error.message());
  return compiler.parent_path().parent_path() / "lib/ingot";
}

} // namespace

bool Target::isHost() const {
  return name == INGOT_HOST;
}

const Target& hostTarget() {
  return *std::ranges::find_if(kTargets, &Target::isHost);
}

std::filesystem::path libraryFolder(const Target& target) {
  std::error_code error;
  std::filesystem::path folder = supportFolder() / target.name;
  if (std::filesystem::exists(folder / "libingot.a", error))
    return folder;

  if (target.isHost())
    fail(Status::Internal, "the runtime is missing from " + quote(folder.native()) +
                               "; ingot's bin and lib folders must be moved together");
  fail(Status::Usage, "this ingot was built without the " + std::string(target.name) +
                          " target; run './dev build', or install " +
                          std::string(target.crossPackages) + " and run cmake again");
}

std::filesystem::path debuggerScriptPath() {
  return supportFolder() / "gdb_printers.py";
}

} // namespace ingot::driver

// lld runs inside this process, and reads and writes the program in memory. Its command line is the
// same for every program: none of the user's text is in it.
#include "driver/link.h"

#include "driver/failure.h"
#include "driver/output.h"

#include <lld/Common/Driver.h>

#include <fcntl.h>
#include <unistd.h>
#include <vector>

LLD_HAS_DRIVER(elf)

namespace ingot::driver {
namespace {

/// While one exists, the process works in another folder.
class InFolder {
public:
  explicit InFolder(const std::filesystem::path& folder) : before_(open(".", O_PATH)) {
    if (before_ < 0 || chdir(folder.c_str()) != 0)
      failWithErrno(Status::Internal, "cannot enter " + quote(folder.native()));
  }
  ~InFolder() {
    if (fchdir(before_) != 0)
      failWithErrno(Status::Internal, "cannot return to the working folder");
    close(before_);
  }

private:
  int before_;
};

} // namespace

std::string linkExecutable(std::string_view object, const std::filesystem::path& libraries) {
  MemoryFile objectFile(object);
  std::string objectPath = objectFile.path();

  // clang-format off
  std::vector<const char*> arguments = {
      "ld.lld", "-o", "-", "--static", "--gc-sections", "-z", "noexecstack", "--threads=1",
      // Nothing refers to the table of call sites but the symbols for its bounds.
      "-z", "nostart-stop-gc",
      "crt1.o", "crti.o", "crtbeginT.o", objectPath.c_str(),
      "libingot.a", "libgmp.a", "libunistring.a", "libstdc++.a", "libm.a", "libc.a", "libgcc.a",
      "libgcc_eh.a", "crtend.o", "crtn.o"};
  // clang-format on

  // lld first deletes its output, even `-`, which in the user's folder could be a file's name.
  InFolder inLibraries(libraries);

  std::string executable;
  std::string errors;
  llvm::raw_string_ostream executableStream(executable);
  llvm::raw_string_ostream errorStream(errors);
  lld::DriverDef elf{lld::Gnu, lld::elf::link};
  if (lld::lldMain(arguments, executableStream, errorStream, elf).retCode != 0)
    failInternally("linking failed\n" + llvm::StringRef(errors).rtrim().str());
  return executable;
}

} // namespace ingot::driver

#include "driver/output.h"

#include "driver/failure.h"

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ingot::driver {
namespace {

namespace fs = std::filesystem;

/// While one exists, signals wait.
class SignalsHeld {
public:
  SignalsHeld() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  ~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
  sigset_t before_;
};

// Like system calls, the next functions return false and set `errno`.

bool writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0)
      return false;
    bytes.remove_prefix(written);
  }
  return true;
}

bool writeInPlace(const std::string& path, std::string_view bytes) {
  int descriptor = open(path.c_str(), O_WRONLY | O_TRUNC);
  return descriptor >= 0 && writeAll(descriptor, bytes) && close(descriptor) == 0;
}

} // namespace

bool replaceFile(const fs::path& path, std::string_view bytes, mode_t mode) {
  mode_t mask = umask(0);
  umask(mask);

  SignalsHeld held;
  std::string temporary = path.parent_path() / ".ingot-XXXXXX";
  int descriptor = mkstemp(temporary.data());
  if (descriptor < 0)
    return false;
  // Some file systems have no modes, and the file is of use all the same.
  fchmod(descriptor, mode & ~mask);
  if (writeAll(descriptor, bytes) && close(descriptor) == 0 &&
      rename(temporary.c_str(), path.c_str()) == 0)
    return true;

  int reason = errno;
  unlink(temporary.c_str());
  errno = reason;
  return false;
}

void print(std::string_view bytes) {
  if (!writeAll(STDOUT_FILENO, bytes))
    failWithErrno(Status::CannotWrite, "cannot write to standard output");
}

void writeFile(const std::string& path, std::string_view bytes, bool executable) {
  mode_t mode = executable ? 0777 : 0666;
  std::error_code ignored;
  bool written = false;
  if (!fs::exists(path, ignored))
    written = replaceFile(path, bytes, mode);
  else if (fs::path file = fs::canonical(path, ignored); fs::is_regular_file(file, ignored))
    written = replaceFile(file, bytes, mode);
  else
    written = writeInPlace(path, bytes);

  if (!written)
    failWithErrno(Status::CannotWrite, "cannot write " + quote(path));
}

std::string pathOfDescriptor(int descriptor) {
  return "/proc/self/fd/" + std::to_string(descriptor);
}

MemoryFile::MemoryFile(std::string_view bytes) : descriptor_(memfd_create("ingot", MFD_CLOEXEC)) {
  if (descriptor_ < 0 || !writeAll(descriptor_, bytes))
    failWithErrno(Status::CannotWrite, "cannot write a file in memory");
}

MemoryFile::~MemoryFile() {
  close(descriptor_);
}

void MemoryFile::keepAcrossExec() const {
  fcntl(descriptor_, F_SETFD, 0);
}

} // namespace ingot::driver

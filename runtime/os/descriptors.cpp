#include "runtime/os/descriptors.h"

#include "runtime/os/waiting.h"

#include <fcntl.h>
#include <poll.h>
#include <string>
#include <sys/stat.h>
#include <unistd.h>

namespace ingot::runtime {

// It is rarely called, and would be copied into each way to flush.
[[gnu::noinline]] bool waitFor(int descriptor, short event, int milliseconds) {
  if (process.waitForDescriptor != nullptr)
    return process.waitForDescriptor(descriptor, event, milliseconds);
  return waitPlainly(descriptor, event, milliseconds);
}

bool waitPlainly(int descriptor, short event, int milliseconds) {
  pollfd request = {descriptor, event, 0};
  const auto wait = [&] { return poll(&request, 1, milliseconds) > 0; };
  return milliseconds == 0 ? wait() : waitingCall(wait);
}

bool isRegularFile(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

int openDescriptor(std::string_view path, int flags, mode_t mode) {
  if (path.find('\0') != std::string_view::npos) {
    errno = ENOENT;
    return -1;
  }
  const int descriptor =
      waitingCall([&] { return ::open(std::string(path).c_str(), flags | O_CLOEXEC, mode); });
  struct stat status{};
  if (descriptor >= 0 && fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
    ::close(descriptor);
    errno = EISDIR;
    return -1;
  }
  return descriptor;
}

} // namespace ingot::runtime

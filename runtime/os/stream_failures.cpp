#include "runtime/os/stream_failures.h"

#include "runtime/abi/failure.h"
#include "runtime/os/process.h"
#include "runtime/os/stream.h"

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <unistd.h>

namespace ingot::runtime {
namespace {

/// What a shell shows for any other program whose reader has gone.
constexpr int kClosedPipeStatus = kFirstSignalStatus + SIGPIPE;

using FailureText = std::array<char, PATH_MAX + 256>;

/// Handlers may raise it again, so its message is all that tells it from other errors.
struct {
  FailureText message;
  int error;
  bool isUncaught;
} lastWriteFailure;

const char* describeFailure(FailureText& text, const char* action, std::string_view name,
                            const char* reason) {
  std::snprintf(text.data(), text.size(), "cannot %s %.*s: %s", action,
                static_cast<int>(name.size()), name.data(), reason);
  return text.data();
}

} // namespace

void raiseReadFailure(std::string_view name, int error, const char* reason) {
  FailureText text;
  failWithErrno(describeFailure(text, "read", name, reason), error);
}

void raiseWriteFailure(std::string_view name, int error) {
  FailureText text{};
  describeFailure(text, "write", name, std::strerror(error));
  lastWriteFailure.error = error;
  lastWriteFailure.message = text;
  failWithErrno(text.data(), error);
}

int reportWriteFailure(std::string_view name, int error) {
  if (error == EPIPE)
    return kClosedPipeStatus;
  FailureText text;
  dprintf(STDERR_FILENO, "%s: error: %s\n", programName(),
          describeFailure(text, "write", name, std::strerror(error)));
  return kOutputErrorStatus;
}

void noteUncaughtError(std::string_view message) {
  // The report may have to wait for a reader.
  OutputStream::flushAll();
  auto& [expected, error, isUncaught] = lastWriteFailure;
  isUncaught = error != 0 && message == expected.data();
  if (isUncaught && error == EPIPE)
    exitProgram(kClosedPipeStatus);
}

bool hasUncaughtWriteFailure() {
  return lastWriteFailure.isUncaught;
}

} // namespace ingot::runtime

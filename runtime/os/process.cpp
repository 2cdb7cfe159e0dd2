#include "runtime/os/process.h"

#include "runtime/abi/primitives.h"
#include "runtime/os/lock.h"
#include "runtime/os/name_service.h"
#include "runtime/os/stream.h"
#include "runtime/os/stream_failures.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {
namespace {

/// Keeps a file from getting the descriptor of a standard stream that is closed, and with it that
/// stream's output. What takes its place can be neither read nor written.
void occupyStandardDescriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/", O_PATH);
  }
}

/// C's `exit` comes here too. If output was lost, that decides the status.
[[gnu::destructor(kOutermostPriority)]] void finishProcess() {
  // For the files that C code has left open.
  std::fflush(nullptr);
  const int status = OutputStream::finishAll();
  if (process.afterLastOutput != nullptr)
    process.afterLastOutput();
  if (status != EXIT_SUCCESS)
    _exit(status);
}

/// Only the low byte reaches the parent, and a failure must not look like success there.
int exitStatusOf(int64_t status) {
  const auto lowByte = static_cast<uint8_t>(status);
  return lowByte == 0 && status != 0 ? UINT8_MAX : lowByte;
}

} // namespace

constinit Process process;
constinit Lock lockOnEnding;

void prepareProcess() {
  occupyStandardDescriptors();
  // If the parent has left this ignored, the kernel would drop the status of each child.
  std::signal(SIGCHLD, SIG_DFL);
  useBuiltInNameSources();
}

const char* programName() {
  return process.commandLine.empty() ? "program" : process.commandLine.front();
}

void exitProgram(int status) {
  releaseAllLocks();
  Held(lockOnEnding).keepForGood();
  if (status == kRunTimeErrorStatus && hasUncaughtWriteFailure())
    status = kOutputErrorStatus;
  if (status == EXIT_SUCCESS && process.isSuccessForbidden)
    status = kRunTimeErrorStatus;
  OutputStream::flushAll();
  if (!std::exchange(process.skipsExitHandlers, true))
    std::exit(status);
  finishProcess();
  _exit(status);
}

extern "C" int64_t ingot_process_id() {
  return getpid();
}

extern "C" void ingot_forbid_success() {
  process.isSuccessForbidden = true;
}

extern "C" void ingot_exit(int64_t status) {
  exitProgram(exitStatusOf(status));
}

extern "C" void ingot_set_final_status(int64_t status) {
  process.finalStatus = exitStatusOf(status);
}

} // namespace ingot::runtime

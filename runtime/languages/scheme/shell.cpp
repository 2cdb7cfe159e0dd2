// Running a line of the shell.

#include "runtime/abi/primitives.h"
#include "runtime/objects/arrays.h"
#include "runtime/os/stream.h"
#include "runtime/os/waiting.h"
#include "runtime/text/utf8.h"

#include <cstdlib>
#include <sys/wait.h>

namespace ingot::runtime {

extern "C" abi::Value ingot_run_shell(abi::Value text) {
  const std::string line = encode(codePointsOf(text));
  if (line.find('\0') != std::string::npos)
    return abi::kFalse;
  OutputStream::flushAll();
  // NOLINTNEXTLINE(bugprone-command-processor)
  const int status = waitingCall([&] { return std::system(line.c_str()); });
  if (status < 0)
    return abi::kFalse;
  return abi::Value::fixnum(WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
}

} // namespace ingot::runtime

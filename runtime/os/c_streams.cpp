// C has no function that hands over input without copying it. So this uses the fields of glibc's
// FILE, which macros such as `getc_unlocked` have made a part of its ABI.
#include "runtime/os/c_streams.h"

#include "runtime/os/process.h"
#include "runtime/os/stream.h"

#include <cerrno>
#include <cstdio>
#include <cwchar>
#include <pthread.h>
#include <stdio_ext.h>
#include <string>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {
namespace {

bool areSameFile(int first, int second) {
  struct stat one{};
  struct stat other{};
  return fstat(first, &one) == 0 && fstat(second, &other) == 0 && one.st_dev == other.st_dev &&
         one.st_ino == other.st_ino;
}

void prepareForC() {
  // Or else a child would write the same bytes again.
  pthread_atfork(OutputStream::flushAll, nullptr, nullptr);
  // C does not flush one stream before it writes to the other.
  if (areSameFile(STDOUT_FILENO, STDERR_FILENO))
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

/// After `ungetc`, `stdin` may be reading from a second area, and have set the first aside.
bool hasPushedBackInput() {
  constexpr int kIsInBackup = 0x100;
  return (stdin->_flags & kIsInBackup) != 0;
}

std::span<char> takeBothAreas() {
  [[clang::no_destroy]] static std::string joined;
  joined = std::string(stdin->_IO_read_ptr, stdin->_IO_read_end) +
           std::string(stdin->_IO_save_base, stdin->_IO_save_end);
  __fpurge(stdin);
  return joined;
}

void lendInput(std::span<char> bytes) {
  stdin->_IO_read_base = stdin->_IO_read_ptr = bytes.data();
  stdin->_IO_read_end = bytes.data() + bytes.size();
  // The position in the file is no longer known.
  stdin->_offset = -1;
}

/// Unless another thread is reading it.
void offerInput() {
  Held held;
  if (hasThreads() && !held.tryToTake(standardInput.lock()))
    return;
  const std::span<char> unread = standardInput.surrender();
  if (!unread.empty() && std::fwide(stdin, -1) < 0)
    lendInput(unread);
}

} // namespace

void giveTurnToC() {
  const Held output(standardOutput.lock());
  if (!std::exchange(process.callsC, true))
    prepareForC();
  standardOutput.yieldToC();
  standardError.yieldToC();
  offerInput();
  process.isTurnOfC = true;
}

int takeOutputFromC() {
  process.isTurnOfC = false;
  if (__fpending(stderr) != 0)
    std::fflush(stderr);
  const bool hasJustFailed = __fpending(stdout) != 0 && std::fflush(stdout) != 0;
  if (ferror_unlocked(stdout) == 0)
    return 0;
  const int error = hasJustFailed ? errno : EIO;
  clearerr_unlocked(stdout);
  return error;
}

std::span<char> takeInputFromC() {
  process.isTurnOfC = false;
  const std::span<char> unread =
      hasPushedBackInput() ? takeBothAreas() : std::span(stdin->_IO_read_ptr, stdin->_IO_read_end);
  stdin->_IO_read_base = stdin->_IO_read_ptr = stdin->_IO_read_end = stdin->_IO_buf_base;
  stdin->_offset = -1;
  return unread;
}

const void* startOfCOutput() {
  return stdout->_IO_write_base;
}

} // namespace ingot::runtime

// What an output stream does only as the pipe to a child.

#include "runtime/os/pipe_output.h"

#include "runtime/os/stream.h"
#include "runtime/os/termination.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <unistd.h>

namespace ingot::runtime {

ssize_t writeWithoutSignal(int descriptor, const void* bytes, size_t size) {
  sigset_t closedPipe;
  sigemptyset(&closedPipe);
  sigaddset(&closedPipe, SIGPIPE);
  sigset_t oldMask;
  pthread_sigmask(SIG_BLOCK, &closedPipe, &oldMask);
  // One that is pending already is not ours to take.
  sigset_t pending;
  sigpending(&pending);

  const ssize_t count = ::write(descriptor, bytes, size);
  const int error = errno;
  if (count < 0 && error == EPIPE && sigismember(&pending, SIGPIPE) == 0) {
    const timespec noWait = {};
    sigtimedwait(&closedPipe, nullptr, &noWait);
  }
  pthread_sigmask(SIG_SETMASK, &oldMask, nullptr);
  errno = error;
  return count;
}

bool OutputStream::sendWithoutWaiting() {
  if (isEmpty() || !unsent_.empty() || failure_ != 0)
    return false;
  const PostponedTermination postponed;
  const size_t size = next_ - buffer_.data();
  const ssize_t count = writeWithoutSignal(descriptor_, buffer_.data(), size);
  if (count > 0) {
    isSentLineOpen_ = buffer_[count - 1] != '\n';
    std::memmove(buffer_.data(), buffer_.data() + count, size - count);
    next_ -= count;
  }
  // After any other failure the bytes stay, and the next flush meets it again.
  return count > 0 ? !isEmpty() : errno == EAGAIN;
}

void OutputStream::flushIfWanted() {
  drain();
  if (failure_ == EPIPE)
    failure_ = 0;
  raiseAnyFailure();
}

} // namespace ingot::runtime

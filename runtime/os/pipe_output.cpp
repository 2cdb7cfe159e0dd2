// What an output stream does only as the pipe to a child.

#include "runtime/os/stream.h"
#include "runtime/os/termination.h"

#include <cerrno>
#include <cstring>
#include <unistd.h>

namespace ingot::runtime {

bool OutputStream::sendWithoutWaiting() {
  if (isEmpty() || !unsent_.empty() || failure_ != 0)
    return false;
  const PostponedTermination postponed;
  const size_t size = next_ - buffer_.data();
  const ssize_t count = ::write(descriptor_, buffer_.data(), size);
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

#include "runtime/os/stream.h"

#include "frontend/support/encoding.h"
#include "runtime/os/c_streams.h"
#include "runtime/os/descriptors.h"
#include "runtime/os/process.h"
#include "runtime/os/stream_failures.h"
#include "runtime/os/waiting.h"

#include <array>
#include <cstring>
#include <fcntl.h>
#include <functional>
#include <poll.h>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {
namespace {

std::array<char, kStandardBufferSize> inputBuffer;

} // namespace

constinit InputStream standardInput(STDIN_FILENO, "standard input", inputBuffer);

InputStream* InputStream::open(std::string_view path) {
  const int descriptor = openDescriptor(path, O_RDONLY);
  return descriptor < 0 ? nullptr : adopt(descriptor, path);
}

InputStream* InputStream::adopt(int descriptor, std::string_view name) {
  return makeStream<InputStream>(descriptor, name);
}

void InputStream::close() {
  if (this == &standardInput)
    return;
  ::close(descriptor_);
  if (hasGrown_)
    std::free(buffer_.data());
  std::free(this);
}

bool InputStream::isReady(size_t least) {
  takeTurn();
  while (std::cmp_less(end_ - next_, least) && !hasMetEnd_) {
    if (this == &standardInput)
      standardOutput.flushBeforeWaiting();
    if (!waitFor(descriptor_, POLLIN, 0))
      return false;
    readMore();
  }
  return true;
}

bool InputStream::unread(std::string_view bytes) {
  const bool isInBuffer = holds(next_) && next_ - buffer_.data() >= std::ssize(bytes);
  if (!isInBuffer || std::string_view(next_ - bytes.size(), next_) != bytes)
    return false;
  next_ -= bytes.size();
  return true;
}

int64_t InputStream::position() const {
  const off_t offset = this == &standardInput ? -1 : lseek(descriptor_, 0, SEEK_CUR);
  return offset < 0 ? -1 : offset - (end_ - next_);
}

bool InputStream::seek(int64_t position) {
  if (this == &standardInput || lseek(descriptor_, position, SEEK_SET) < 0)
    return false;
  next_ = end_ = buffer_.data();
  hasDroppedBytes_ = position != 0;
  hasMetEnd_ = false;
  return true;
}

bool InputStream::skipByteOrderMark() {
  if (!isAtStart())
    return false;
  for (const std::string_view mark : kUtf16Marks) {
    if (startsWith(mark))
      failToRead(EILSEQ, kUtf16Advice);
  }
  if (!startsWith(kUtf8Mark))
    return false;
  skip(kUtf8Mark.size());
  return true;
}

// It waits for a byte only while those before it match.
bool InputStream::startsWith(std::string_view bytes) {
  for (size_t length = 1; length <= bytes.size(); ++length) {
    // An end of the input is left for the caller to meet.
    if (!refill(length))
      hasMetEnd_ = true;
    if (!readAhead().starts_with(bytes.substr(0, length)))
      return false;
  }
  return true;
}

std::span<char> InputStream::surrender() {
  const std::span unread(next_, end_);
  hasDroppedBytes_ = !isAtStart();
  next_ = end_ = buffer_.data();
  return unread;
}

void InputStream::takeTurn() {
  if (this != &standardInput || next_ != end_)
    return;
  if (const std::span<char> unread = takeInputFromC(); !unread.empty()) {
    hasDroppedBytes_ = !isAtStart();
    next_ = unread.data();
    end_ = next_ + unread.size();
  }
}

bool InputStream::refill(size_t least) {
  takeTurn();
  while (std::cmp_less(end_ - next_, least)) {
    if (std::exchange(hasMetEnd_, false))
      return false;
    // Whoever is to answer, a person or a program, must first see the question.
    if (this == &standardInput)
      standardOutput.flushBeforeWaiting();
    readMore();
  }
  return true;
}

void InputStream::readMore() {
  const std::span<char> kept = surrender();
  std::memmove(next_, kept.data(), kept.size());
  end_ += kept.size();
  for (;;) {
    const ssize_t count =
        waitingCall([&] { return ::read(descriptor_, end_, buffer_.size() - kept.size()); });
    if (count >= 0) {
      end_ += count;
      hasMetEnd_ = count == 0;
      return;
    }
    if (errno == EAGAIN)
      waitFor(descriptor_, POLLIN, -1);
    else if (errno != EINTR)
      failToRead(errno, std::strerror(errno));
    else if (process.afterInterruptedWait != nullptr)
      process.afterInterruptedWait();
  }
}

bool InputStream::mayWait() {
  if (!mayWait_)
    mayWait_ = !isRegularFile(descriptor_);
  takeTurn();
  return *mayWait_;
}

void InputStream::takeIn(size_t mostAhead) {
  if (!holds(next_) || end_ == buffer_.data() + buffer_.size())
    makeRoom(mostAhead);
  const ssize_t count = ::read(descriptor_, end_, buffer_.data() + buffer_.size() - end_);
  if (count >= 0) {
    end_ += count;
    hasMetEnd_ = count == 0;
  } else if (errno != EAGAIN && errno != EINTR) {
    failToRead(errno, std::strerror(errno));
  }
}

// At least half of the buffer is then free, so no byte is moved often.
void InputStream::makeRoom(size_t mostAhead) {
  const std::span<char> kept = surrender();
  char* outgrown = nullptr;
  if (const size_t size = 2 * kept.size(); size > buffer_.size()) {
    auto* larger = static_cast<char*>(size <= mostAhead ? std::malloc(size) : nullptr);
    if (larger == nullptr)
      runOutOfMemory();
    if (std::exchange(hasGrown_, true))
      outgrown = buffer_.data();
    buffer_ = {larger, size};
  }
  next_ = static_cast<char*>(std::memmove(buffer_.data(), kept.data(), kept.size()));
  end_ = next_ + kept.size();
  std::free(outgrown);
}

// Standard input may be in the middle of C's buffer.
bool InputStream::holds(const char* place) const {
  return std::less_equal()(buffer_.data(), place) &&
         std::less_equal()(place, buffer_.data() + buffer_.size());
}

void InputStream::failToRead(int error, const char* reason) {
  hasFailed_ = true;
  raiseReadFailure(name_, error, reason);
}

} // namespace ingot::runtime

#include "runtime/os/stream.h"

#include "runtime/os/c_streams.h"
#include "runtime/os/descriptors.h"
#include "runtime/os/pipe_output.h"
#include "runtime/os/process.h"
#include "runtime/os/stream_failures.h"
#include "runtime/os/termination.h"

#include <algorithm>
#include <array>
#include <climits>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {
namespace {

std::array<char, kStandardBufferSize> outputBuffer;
std::array<char, kFileBufferSize> errorBuffer;

/// Lets a pipe take more bytes without its reader, if the system allows. Does nothing to a file.
void widenPipe(int descriptor, size_t extra) {
  const int size = fcntl(descriptor, F_GETPIPE_SZ);
  if (size > 0)
    fcntl(descriptor, F_SETPIPE_SZ, static_cast<int>(std::min<size_t>(size + extra, INT_MAX)));
}

} // namespace

constinit ssize_t (*writeToDescriptor)(int, const void*, size_t) = ::write;

constinit OutputStream standardOutput(STDOUT_FILENO, "standard output", outputBuffer,
                                      OutputStream::Buffering::Full);
constinit OutputStream standardError(STDERR_FILENO, "standard error", errorBuffer,
                                     OutputStream::Buffering::ByLine);

// Opening and closing.

OutputStream* OutputStream::open(std::string_view path, int flags) {
  const int descriptor = openDescriptor(path, flags);
  return descriptor < 0 ? nullptr : adopt(descriptor, path);
}

OutputStream* OutputStream::adopt(int descriptor, std::string_view name) {
  auto* stream = makeStream<OutputStream>(descriptor, name, Buffering::Full);
  const PostponedTermination postponed;
  stream->older_ = std::exchange(process.newestFile, stream);
  if (stream->older_ != nullptr)
    stream->older_->newer_ = stream;
  return stream;
}

void OutputStream::close() {
  if (isStandard())
    return flush();
  closeFile();
  if (failure_ == 0)
    return std::free(this);

  // The stream holds its name, which is shorter than this since it could be opened.
  std::array<char, PATH_MAX> name;
  const size_t length = std::string_view(name_).copy(name.data(), name.size());
  const int failure = failure_;
  std::free(this);
  raiseWriteFailure({name.data(), length}, failure);
}

void OutputStream::abandon() {
  closeFile();
  reportAnyFailure();
  std::free(this);
}

void OutputStream::closeFile() {
  drain();
  const PostponedTermination postponed;
  (newer_ == nullptr ? process.newestFile : newer_->older_) = older_;
  if (older_ != nullptr)
    older_->newer_ = newer_;
  if (::close(descriptor_) != 0 && errno != EINTR && failure_ == 0)
    failure_ = errno;
}

bool OutputStream::isStandard() const {
  return this == &standardOutput || this == &standardError;
}

// All streams at once.

void OutputStream::forEach(void (OutputStream::*action)()) {
  for (const bool wantsRegularFiles : {true, false}) {
    const auto visit = [&](OutputStream& stream) {
      if (stream.isRegularFile_ == wantsRegularFiles)
        (stream.*action)();
    };
    visit(standardError);
    visit(standardOutput);
    for (OutputStream* stream = process.newestFile; stream != nullptr; stream = stream->older_)
      visit(*stream);
  }
}

void OutputStream::flushAll() {
  forEach(&OutputStream::drain);
}

int OutputStream::finishAll() {
  flushAll();
  standardOutput.reportAnyFailure();
  standardError.reportAnyFailure();
  // Some file systems report a failure only when the file is closed.
  while (process.newestFile != nullptr)
    process.newestFile->abandon();
  return process.lostOutputStatus;
}

void OutputStream::deliverAll() {
  forEach(&OutputStream::deliver);
}

// Writing.

void OutputStream::putSlowly(char byte) {
  write({&byte, 1});
}

bool OutputStream::writeSlowly(std::string_view bytes) {
  if (!std::exchange(isStarted_, true)) {
    isRegularFile_ = isRegularFile(descriptor_);
    if (buffering_ == Buffering::Full && !isRegularFile_ && isatty(descriptor_) != 0)
      buffering_ = Buffering::ByLine;
  }
  takeTurn();
  if (this == &standardError && !standardOutput.isEmpty())
    standardOutput.flush();
  if (buffering_ == Buffering::Full)
    limit_ = buffer_.data() + buffer_.size();

  if (bytes.size() > buffer_.size() - (next_ - buffer_.data()))
    drain();
  if (failure_ != 0)
    return false;
  if (bytes.size() >= buffer_.size() || buffering_ == Buffering::None) {
    {
      const PostponedTermination postponed;
      unsent_ = bytes;
    }
    sendRest();
  } else {
    next_ += bytes.copy(next_, bytes.size());
    if (buffering_ == Buffering::ByLine && bytes.find('\n') != std::string_view::npos)
      drain();
  }
  return failure_ == 0;
}

void OutputStream::flush() {
  drain();
  raiseAnyFailure();
}

int64_t OutputStream::position() {
  if (isStandard())
    return -1;
  flush();
  return lseek(descriptor_, 0, SEEK_CUR);
}

bool OutputStream::seek(int64_t position) {
  flush();
  return !isStandard() && lseek(descriptor_, position, SEEK_SET) >= 0;
}

void OutputStream::setBuffering(Buffering buffering) {
  flush();
  buffering_ = buffering;
  limit_ = buffer_.data();
}

void OutputStream::takeTurn() {
  if (!isStandard())
    return;
  if (const int failure = takeOutputFromC(); failure != 0)
    standardOutput.failure_ = failure;
}

void OutputStream::yieldToC() {
  if (!isEmpty())
    flush();
  limit_ = buffer_.data();
}

// Sending.

void OutputStream::drain() {
  takeTurn();
  // What waits for standard error was written before anything that waits here.
  if (this == &standardOutput)
    standardError.sendBuffer();
  sendBuffer();
}

void OutputStream::sendBuffer() {
  // The stack may have overflowed in the last attempt.
  sendRest();
  {
    const PostponedTermination postponed;
    unsent_ = {buffer_.data(), std::exchange(next_, buffer_.data())};
  }
  sendRest();
}

void OutputStream::sendRest() {
  while (!unsent_.empty()) {
    const int error = sendSome();
    const bool wasInterrupted =
        error == EINTR || (error == EAGAIN && !waitFor(descriptor_, POLLOUT, -1));
    if (wasInterrupted && process.isTerminating) {
      // The reader has taken nothing in the time that `limitNextWait` gave it.
      unsent_ = {};
      failure_ = ETIMEDOUT;
    }
  }
}

int OutputStream::sendSome() {
  const PostponedTermination postponed;
  if (process.isTerminating)
    limitNextWait();
  const ssize_t count = writeToDescriptor(descriptor_, unsent_.data(), unsent_.size());
  const int error = count < 0 ? errno : 0;
  if (count > 0) {
    isSentLineOpen_ = unsent_[count - 1] != '\n';
    unsent_.remove_prefix(count);
  } else if (count < 0 && error != EINTR && error != EAGAIN) {
    unsent_ = {};
    failure_ = error;
  }
  return error;
}

// It runs once at most, and would be copied for each kind of stream.
[[gnu::noinline]] void OutputStream::deliver() {
  if (const size_t size = unsent_.size() + (next_ - buffer_.data()); size != 0)
    widenPipe(descriptor_, size);
  sendRest();
  if (failure_ == 0)
    sendBuffer();
}

// Failures.

void OutputStream::raiseAnyFailure() {
  if (failure_ == 0)
    return;
  if (isStandard())
    exitProgram(kOutputErrorStatus);
  raiseWriteFailure(name_, std::exchange(failure_, 0));
}

void OutputStream::reportAnyFailure() {
  if (failure_ != 0)
    process.lostOutputStatus = reportWriteFailure(name_, std::exchange(failure_, 0));
}

} // namespace ingot::runtime

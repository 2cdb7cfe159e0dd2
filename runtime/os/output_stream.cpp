#include "runtime/os/stream.h"

#include "runtime/abi/primitives.h"
#include "runtime/os/c_streams.h"
#include "runtime/os/descriptors.h"
#include "runtime/os/pipe_output.h"
#include "runtime/os/process.h"
#include "runtime/os/stream_failures.h"
#include "runtime/os/termination.h"
#include "runtime/os/waiting.h"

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

/// Guards the list of files. It is taken before the lock of any of them.
constinit Lock lockOnFiles;

int64_t inASecond() {
  return abi::ingot_steady_nanoseconds() + 1'000'000'000;
}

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
  const Held held(lockOnFiles);
  const PostponedTermination postponed;
  stream->older_ = std::exchange(process.newestFile, stream);
  if (stream->older_ != nullptr)
    stream->older_->newer_ = stream;
  return stream;
}

void OutputStream::close() {
  if (isStandard())
    return flush();
  {
    const Held held(lock_);
    drain();
  }
  {
    const Held held(lockOnFiles);
    closeFile();
  }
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
  Held held;
  if (hasThreads() && !held.tryToTake(lockOnFiles)) {
    isAbandoned_ = true;
    return;
  }
  drain();
  closeFile();
  reportAnyFailure();
  std::free(this);
}

void OutputStream::closeFile() {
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

bool OutputStream::takeUnlessStalled(Held& held) {
  if (!hasThreads())
    return true;
  if (!isStandard() && !isRegularFile_)
    return held.tryToTake(lock_);
  held.take(lock(), FavouringLock::Use::Write);
  return true;
}

void OutputStream::drainUnlessStalled() {
  if (Held held; takeUnlessStalled(held))
    drain();
}

void OutputStream::flushAll() {
  const Held held(lockOnFiles);
  forEach(&OutputStream::drainUnlessStalled);
  for (OutputStream* next = process.newestFile; next != nullptr;) {
    if (OutputStream* stream = std::exchange(next, next->older_); stream->isAbandoned_)
      stream->abandon();
  }
}

// Other threads run on until the process is gone, and must find each stream still there.
void OutputStream::finish() {
  Held held;
  if (!takeUnlessStalled(held))
    return;
  held.keepForGood();
  drain();
  // Some file systems report a failure only when the file is closed.
  if (!isStandard())
    closeFile();
  reportAnyFailure();
}

int OutputStream::finishAll() {
  Held(lockOnFiles).keepForGood();
  forEach(&OutputStream::finish);
  return process.lostOutputStatus;
}

void OutputStream::deliverAll() {
  if (hasThreads())
    lockOnFiles.seize(inASecond());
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
  const Held held(lock());
  drain();
  raiseAnyFailure();
}

void OutputStream::flushBeforeWaiting() {
  if (!hasThreads())
    return flush();
  const bool hasOutput = abi::peek(next_) != buffer_.data() || process.isTurnOfC;
  if (Held held; hasOutput && held.tryToTake(lock()))
    flush();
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
  const DeferredEnd deferred;
  // The bytes may be in the heap, and another thread may collect while this one waits.
  [[maybe_unused]] const char* volatile const pinned = unsent_.data();
  while (!unsent_.empty()) {
    const int error = sendSome();
    const bool wasInterrupted =
        error == EINTR || (error == EAGAIN && !waitFor(descriptor_, POLLOUT, -1));
    if (wasInterrupted && isTerminating()) {
      // The reader has taken nothing in the time that `limitNextWait` gave it.
      unsent_ = {};
      failure_ = ETIMEDOUT;
    } else if (wasInterrupted && isEndPutOff() && endDeferrals == 1 &&
               abi::thread.activity == abi::Activity::Running) {
      takeBackRest();
      process.endThread();
    }
  }
}

// What the thread was writing from outside the buffer is its own, and ends with it.
void OutputStream::takeBackRest() {
  const std::string_view rest = std::exchange(unsent_, {});
  if (rest.data() >= buffer_.data() && rest.data() < buffer_.data() + buffer_.size())
    next_ = std::ranges::copy(rest, buffer_.data()).out;
}

int OutputStream::sendSome() {
  const PostponedTermination postponed;
  if (isTerminating())
    limitNextWait();
  const ssize_t count = waitingCall(
      [this] { return writeToDescriptor(descriptor_, unsent_.data(), unsent_.size()); });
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
  if (hasThreads() && !lock().plain().seize(inASecond()) && !unsent_.empty())
    return;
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

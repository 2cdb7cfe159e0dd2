#include "runtime/builtins/stream.h"

#include "runtime/builtins/failure.h"
#include "runtime/builtins/process.h"
#include "runtime/gc/control.h"
#include "runtime/gc/heap.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <new>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {
namespace {

constexpr size_t kStandardBufferSize = size_t{64} * 1024;
constexpr size_t kFileBufferSize = size_t{16} * 1024;
/// What a shell shows for any other program whose reader has gone.
constexpr int kClosedPipeStatus = 128 + SIGPIPE;

std::array<char, kStandardBufferSize> inputBuffer;
std::array<char, kStandardBufferSize> outputBuffer;
std::array<char, kFileBufferSize> errorBuffer;

OutputStream* newestFile;

/// Whether a descriptor became ready within some milliseconds, or at all if those are negative.
bool waitFor(int descriptor, short event, int milliseconds) {
  pollfd request = {descriptor, event, 0};
  return poll(&request, 1, milliseconds) > 0;
}

/// After a failed read or write, whether it is worth another try.
bool canRetry(int descriptor, short event) {
  if (errno == EINTR && event == POLLIN && afterInterruptedWait != nullptr)
    afterInterruptedWait();
  if (errno != EAGAIN)
    return errno == EINTR;
  waitFor(descriptor, event, -1);
  return true;
}

int openDescriptor(const char* path, int flags) {
  constexpr mode_t kMode = 0666;
  int descriptor = ::open(path, flags | O_CLOEXEC, kMode);
  if (descriptor < 0 && (errno == EMFILE || errno == ENFILE)) {
    gc::collect();
    descriptor = ::open(path, flags | O_CLOEXEC, kMode);
  }
  struct stat status{};
  if (descriptor >= 0 && fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
    ::close(descriptor);
    errno = EISDIR;
    return -1;
  }
  return descriptor;
}

/// One piece of memory holds the stream, its buffer and its name.
template <typename Stream>
Stream* openStream(std::string_view path, int flags, auto... options) {
  if (path.find('\0') != std::string_view::npos) {
    errno = ENOENT;
    return nullptr;
  }
  auto* memory =
      static_cast<char*>(std::malloc(sizeof(Stream) + kFileBufferSize + path.size() + 1));
  if (memory == nullptr)
    gc::runOutOfMemory();
  const std::span buffer(memory + sizeof(Stream), kFileBufferSize);
  char* name = buffer.data() + buffer.size();
  name[path.copy(name, path.size())] = '\0';

  const int descriptor = openDescriptor(name, flags);
  if (descriptor < 0) {
    std::free(memory);
    return nullptr;
  }
  return new (memory) Stream(descriptor, name, buffer, options...);
}

[[noreturn]] void failToRead(const char* name) {
  std::array<char, PATH_MAX> message{};
  std::snprintf(message.data(), message.size(), "cannot read %s: %s", name, std::strerror(errno));
  fail(message.data());
}

/// The stream has dropped its bytes, so flushing the others does not come back to it.
[[noreturn]] void failToWrite(const char* name) {
  if (errno == EPIPE)
    exitProgram(kClosedPipeStatus);
  dprintf(STDERR_FILENO, "%s: error: cannot write %s: %s\n", programName(), name,
          std::strerror(errno));
  exitProgram(kOutputErrorStatus);
}

} // namespace

constinit void (*afterInterruptedWait)() = nullptr;

constinit InputStream standardInput(STDIN_FILENO, "standard input", inputBuffer);
constinit OutputStream standardOutput(STDOUT_FILENO, "standard output", outputBuffer,
                                      OutputStream::Buffering::Full);
constinit OutputStream standardError(STDERR_FILENO, "standard error", errorBuffer,
                                     OutputStream::Buffering::ByLine);

InputStream* InputStream::open(std::string_view path) {
  return openStream<InputStream>(path, O_RDONLY);
}

void InputStream::close() {
  if (this == &standardInput)
    return;
  ::close(descriptor_);
  std::free(this);
}

size_t InputStream::read(std::span<char> bytes) {
  size_t total = 0;
  while (total < bytes.size()) {
    const size_t count = buffered().copy(&bytes[total], bytes.size() - total);
    if (count == 0)
      break;
    skip(count);
    total += count;
  }
  return total;
}

bool InputStream::isReady() const {
  return next_ != end_ || waitFor(descriptor_, POLLIN, 0);
}

bool InputStream::refill(size_t least) {
  // Whoever is to answer, a person or a program, must first see the question.
  if (this == &standardInput)
    standardOutput.flush();
  const size_t kept = end_ - next_;
  next_ = static_cast<char*>(std::memmove(buffer_.data(), next_, kept));
  end_ = next_ + kept;
  while (static_cast<size_t>(end_ - next_) < least) {
    const ssize_t count = ::read(descriptor_, end_, buffer_.size() - (end_ - next_));
    if (count == 0)
      return false;
    if (count > 0)
      end_ += count;
    else if (!canRetry(descriptor_, POLLIN))
      failToRead(name_);
  }
  return true;
}

OutputStream* OutputStream::open(std::string_view path, Contents contents) {
  const int flags = O_WRONLY | O_CREAT | (contents == Contents::Kept ? O_APPEND : O_TRUNC);
  auto* stream = openStream<OutputStream>(path, flags, Buffering::Full);
  if (stream == nullptr)
    return nullptr;
  stream->older_ = std::exchange(newestFile, stream);
  if (stream->older_ != nullptr)
    stream->older_->newer_ = stream;
  return stream;
}

void OutputStream::close() {
  flush();
  if (this == &standardOutput || this == &standardError)
    return;
  (newer_ == nullptr ? newestFile : newer_->older_) = older_;
  if (older_ != nullptr)
    older_->newer_ = newer_;
  if (::close(descriptor_) != 0 && errno != EINTR)
    failToWrite(name_);
  std::free(this);
}

void OutputStream::flushAll() {
  standardOutput.flush();
  for (OutputStream* stream = newestFile; stream != nullptr; stream = stream->older_)
    stream->flush();
}

void OutputStream::flush() {
  // What waits for standard error was written before anything that waits here.
  if (this == &standardOutput)
    standardError.flush();
  send({buffer_.data(), std::exchange(next_, buffer_.data())});
}

void OutputStream::writeSlowly(std::string_view bytes) {
  if (!std::exchange(isStarted_, true)) {
    if (isatty(descriptor_) != 0)
      buffering_ = Buffering::ByLine;
    if (buffering_ == Buffering::Full)
      limit_ = buffer_.data() + buffer_.size();
  }
  if (this == &standardError && standardOutput.next_ != standardOutput.buffer_.data())
    standardOutput.flush();

  if (bytes.size() > buffer_.size() - (next_ - buffer_.data()))
    flush();
  if (bytes.size() >= buffer_.size()) {
    send(bytes);
    return;
  }
  next_ += bytes.copy(next_, bytes.size());
  if (buffering_ == Buffering::ByLine && bytes.find('\n') != std::string_view::npos)
    flush();
}

void OutputStream::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0)
      bytes.remove_prefix(count);
    else if (!canRetry(descriptor_, POLLOUT))
      failToWrite(name_);
  }
}

} // namespace ingot::runtime

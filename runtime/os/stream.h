// Buffered input and output over file descriptors.
//
// No output is lost: every open stream is flushed on every way out of the program, and standard
// output also before anything is written to standard error and before the program waits for
// standard input.
//
// A failure to read, or to write a file that the program opened, is a run-time error. A failure to
// write a standard stream ends the program. An output stream drops what it could not write, and
// keeps the failure until that has been raised or reported.
//
// Among threads, whoever uses a stream holds its lock. Closing and flushing take it themselves.
#pragma once

#include "runtime/os/lock.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace ingot::runtime {

class InputStream {
public:
  static constexpr int kEnd = -1;

  /// Gives null, with `errno` set, if the file cannot be read.
  static InputStream* open(std::string_view path);
  /// The same, for a descriptor that is open already.
  static InputStream* adopt(int descriptor, std::string_view name);
  /// Frees a stream from `open`. Does nothing to standard input.
  void close();

  constexpr InputStream(int descriptor, const char* name, std::span<char> buffer)
      : next_(buffer.data()), end_(buffer.data()), buffer_(buffer), name_(name),
        descriptor_(descriptor) {}

  FavouringLock& lock() { return lock_; }

  /// The next byte, or `kEnd`.
  int peek() { return next_ != end_ || refill(1) ? static_cast<uint8_t>(*next_) : kEnd; }
  int get() { return next_ != end_ || refill(1) ? static_cast<uint8_t>(*next_++) : kEnd; }

  /// The bytes that have been read ahead: at least `least` of them, a small number, unless the
  /// input ends first. They stay valid until more are asked for.
  std::string_view buffered(size_t least = 1) {
    if (static_cast<size_t>(end_ - next_) < least)
      refill(least);
    return {next_, end_};
  }
  /// The same, without reading any more.
  std::string_view readAhead() const { return {next_, end_}; }
  /// Takes the first bytes of `buffered()`.
  void skip(size_t count) { next_ += count; }
  /// Steps back over these bytes, if they were the last ones taken and are still in the buffer.
  bool unread(std::string_view bytes);

  /// The offset of the next byte in the file, or -1. A standard stream has none.
  int64_t position() const;
  /// Gives whether it could.
  bool seek(int64_t position);

  /// Whether `buffered(least)` would return without waiting.
  bool isReady(size_t least);
  bool hasFailed() const { return hasFailed_; }

  // For a caller that does its own waiting.

  int descriptor() const { return descriptor_; }
  /// Whether it is anything but a regular file.
  bool mayWait();
  /// Whether the end of the input follows what has been read ahead.
  bool hasMetEnd() const { return hasMetEnd_; }
  /// Reads further ahead, once the descriptor is ready. The buffer grows, up to the given size.
  void takeIn(size_t mostAhead);

  /// Whether no byte has been taken.
  bool isAtStart() const { return !hasDroppedBytes_ && next_ == buffer_.data(); }
  /// Comes before text is read, and gives whether it skipped a byte-order mark at the start. One of
  /// UTF-16 is a run-time error.
  bool skipByteOrderMark();

  /// Gives up the bytes that have been read ahead. They stay valid until more are asked for.
  std::span<char> surrender();

private:
  /// Whether there are now `least` bytes.
  bool refill(size_t least);
  /// For standard input: goes on with what C code has read ahead.
  void takeTurn();
  /// Waits until there are more bytes, or the input ends.
  void readMore();
  void makeRoom(size_t mostAhead);
  bool holds(const char* place) const;
  bool startsWith(std::string_view bytes);
  [[noreturn]] void failToRead(int error, const char* reason);

  char* next_;
  char* end_;
  std::span<char> buffer_;
  const char* name_;
  int descriptor_;
  /// A terminal says only once that its input has ended, so this waits for `refill`.
  bool hasMetEnd_ = false;
  bool hasDroppedBytes_ = false;
  bool hasFailed_ = false;
  /// Whether the buffer is a piece of its own from `malloc`.
  bool hasGrown_ = false;
  std::optional<bool> mayWait_;
  FavouringLock lock_;
};

class OutputStream {
public:
  enum class Buffering : uint8_t { Full, ByLine, None };

  /// Takes the flags of the system's `open`, and fails as `InputStream::open` does.
  static OutputStream* open(std::string_view path, int flags);
  static OutputStream* adopt(int descriptor, std::string_view name);
  /// Flushes the stream, and frees it if it came from `open`, even if that fails.
  void close();
  /// Closes a file that the program has dropped. It reports a failure, and does not allocate.
  void abandon();

  /// A failure stays with its stream. It passes over a pipe that another thread is writing to.
  static void flushAll();
  /// At the end of the program: flushes every stream and reports what has failed. Gives the status
  /// for output that was lost, or 0.
  static int finishAll();
  /// When a signal ends the program: flushes every stream, but gives up on a reader that stalls.
  static void deliverAll();

  constexpr OutputStream(int descriptor, const char* name, std::span<char> buffer,
                         Buffering buffering)
      : next_(buffer.data()), limit_(buffer.data()), buffer_(buffer), name_(name),
        descriptor_(descriptor), buffering_(buffering) {}

  /// The two standard streams share one, since each flushes the other.
  FavouringLock& lock();

  bool hasRoom() const { return next_ < limit_; }
  // A signal may come at any point, so bytes are stored before they are counted.
  void put(char byte) {
    if (char* place = next_; place < limit_) [[likely]] {
      *place = byte;
      next_ = place + 1;
    } else {
      putSlowly(byte);
    }
  }
  void write(std::string_view bytes) {
    if (!tryToWrite(bytes)) [[unlikely]]
      raiseAnyFailure();
  }
  void flush();
  /// Unless another thread is using it.
  void flushBeforeWaiting();

  /// For a caller that must free something first: gives false in place of raising a failure.
  bool tryToWrite(std::string_view bytes) {
    if (static_cast<ptrdiff_t>(bytes.size()) >= limit_ - next_) [[unlikely]]
      return writeSlowly(bytes);
    next_ += bytes.copy(next_, bytes.size());
    return true;
  }
  void raiseAnyFailure();

  /// As those of an `InputStream`. Both flush.
  int64_t position();
  bool seek(int64_t position);

  /// Whether nothing has been written since the last LF.
  bool isAtLineStart() const { return isEmpty() ? !isSentLineOpen_ : next_[-1] == '\n'; }
  Buffering buffering() const { return buffering_; }
  void setBuffering(Buffering buffering);

  int descriptor() const { return descriptor_; }
  /// For a descriptor that does not block: sends what it takes now, and gives whether more is left.
  bool sendWithoutWaiting();
  /// As `flush`, but it is no failure if the reader of a pipe has gone.
  void flushIfWanted();

  /// Flushes a standard stream, and makes its next write wait for what C code has written.
  void yieldToC();

private:
  /// Regular files come first, since they never wait for a reader.
  static void forEach(void (OutputStream::*action)());
  /// Gives false in place of waiting for a thread that may itself wait for ever.
  bool takeUnlessStalled(Held& held);
  void drainUnlessStalled();
  void finish();

  bool isStandard() const;
  bool isEmpty() const { return next_ == buffer_.data(); }
  void takeTurn();
  void putSlowly(char byte);
  bool writeSlowly(std::string_view bytes);

  /// As `flush`, but a failure stays with the stream.
  void drain();
  void sendBuffer();
  void sendRest();
  void takeBackRest();
  /// Makes one attempt, and gives its `errno` or 0.
  int sendSome();
  void deliver();

  void closeFile();
  void reportAnyFailure();

  char* next_;
  /// The end of the buffer while the stream is known to be fully buffered and to have its turn.
  /// Otherwise it is the start, so that every write takes the slow path.
  char* limit_;
  std::span<char> buffer_;
  /// What remains of the bytes that are being sent. They come before those in the buffer.
  std::string_view unsent_;
  const char* name_;
  int descriptor_;
  /// The `errno` of a failure that nobody has been told of.
  int failure_ = 0;
  Buffering buffering_;
  bool isStarted_ = false;
  bool isRegularFile_ = false;
  bool isSentLineOpen_ = false;
  /// Whether the program has dropped it while a thread was going through the list.
  bool isAbandoned_ = false;
  FavouringLock lock_;
  /// The streams from `open` form a list.
  OutputStream* older_ = nullptr;
  OutputStream* newer_ = nullptr;
};

extern constinit InputStream standardInput;
/// Buffered by line on a terminal.
extern constinit OutputStream standardOutput;
/// Buffered by line, and flushed whenever standard output is.
extern constinit OutputStream standardError;

inline FavouringLock& OutputStream::lock() {
  return this == &standardError ? standardOutput.lock_ : lock_;
}

} // namespace ingot::runtime

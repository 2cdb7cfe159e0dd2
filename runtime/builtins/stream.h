// Buffered input and output over file descriptors.
//
// No output is lost: every open stream is flushed on every way out of the program, and standard
// output also before anything is written to standard error and before the program waits for
// standard input. A closed pipe ends the program quietly; any other failure to write ends it with a
// message and status 74.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace ingot::runtime {

class InputStream {
public:
  static constexpr int kEnd = -1;

  /// Gives null, with `errno` set, if the file cannot be read. When descriptors have run out it
  /// collects the heap, so that finalizers close those of dropped files, and tries again.
  static InputStream* open(std::string_view path);
  /// Frees a stream from `open`. Does nothing to standard input.
  void close();

  constexpr InputStream(int descriptor, const char* name, std::span<char> buffer)
      : next_(buffer.data()), end_(buffer.data()), buffer_(buffer), name_(name),
        descriptor_(descriptor) {}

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
  /// Takes the first bytes of `buffered()`.
  void skip(size_t count) { next_ += count; }

  /// Fills `bytes`, unless the input ends first, and gives how many were read.
  size_t read(std::span<char> bytes);
  /// Whether `peek` would return without waiting.
  bool isReady() const;

private:
  /// Whether there are now `least` bytes. A failure to read is a run-time error.
  bool refill(size_t least);

  char* next_;
  char* end_;
  std::span<char> buffer_;
  const char* name_;
  int descriptor_;
};

class OutputStream {
public:
  enum class Buffering : uint8_t { Full, ByLine };

  enum class Contents : uint8_t { Dropped, Kept };

  /// Creates a file, or writes after what is left of it. Fails as `InputStream::open` does.
  static OutputStream* open(std::string_view path, Contents contents = Contents::Dropped);
  /// Flushes the stream, and frees it if it came from `open`.
  void close();
  static void flushAll();

  constexpr OutputStream(int descriptor, const char* name, std::span<char> buffer,
                         Buffering buffering)
      : next_(buffer.data()), limit_(buffer.data()), buffer_(buffer), name_(name),
        descriptor_(descriptor), buffering_(buffering) {}

  void put(char byte) {
    if (next_ < limit_) [[likely]]
      *next_++ = byte;
    else
      writeSlowly({&byte, 1});
  }
  void write(std::string_view bytes) {
    if (static_cast<ptrdiff_t>(bytes.size()) < limit_ - next_) [[likely]]
      next_ += bytes.copy(next_, bytes.size());
    else
      writeSlowly(bytes);
  }
  void flush();

private:
  void writeSlowly(std::string_view bytes);
  void send(std::string_view bytes);

  char* next_;
  /// The end of the buffer once the stream is known to be fully buffered. Until then it is the
  /// start, so that every write takes the slow path.
  char* limit_;
  std::span<char> buffer_;
  const char* name_;
  int descriptor_;
  Buffering buffering_;
  bool isStarted_ = false;
  /// The streams from `open` form a list.
  OutputStream* older_ = nullptr;
  OutputStream* newer_ = nullptr;
};

/// If set, it is called when a signal has cut short a sleep or a wait for input, and need not
/// return.
extern constinit void (*afterInterruptedWait)();

extern constinit InputStream standardInput;
/// Buffered by line on a terminal.
extern constinit OutputStream standardOutput;
/// Buffered by line, and flushed whenever standard output is.
extern constinit OutputStream standardError;

} // namespace ingot::runtime

// A port is a stream of bytes, over a file descriptor or over a bytevector that only it can see.
// Whether it is textual matters only to the checks: characters are always UTF-8.
//
// A custom port has neither. The program does its work, with what it has attached to the port.
//
// Among threads, a primitive has its turn with the port for all its work, so a write is never torn.
#pragma once

#include "runtime/gc/heap.h"
#include "runtime/os/stream.h"

#include <algorithm>

namespace ingot::runtime {

/// What a port's finalizer needs, and so outlives the port.
struct OpenFile;

struct Port {
  static constexpr abi::Tag kTag = abi::Tag::Object;
  /// Every slot but the first two is raw.
  static constexpr abi::Header kHeader = abi::Header::shaped(Kind::Port, 0, 10, 0b11'1111'1100);

  // The bits of `flags`.
  static constexpr uint64_t kInput = 1;
  static constexpr uint64_t kOutput = 2;
  static constexpr uint64_t kTextual = 4;
  static constexpr uint64_t kBinary = 8;
  static constexpr uint64_t kOpen = 16;
  /// The reader has met `#!fold-case`, `#!r6rs` or `#!chezscheme`.
  static constexpr uint64_t kFoldsCase = 32;
  static constexpr uint64_t kReadsR6rs = 64;
  static constexpr uint64_t kReadsChezScheme = 128;
  static constexpr uint64_t kCustom = 256;
  /// A byte that is not UTF-8 is read as U+FFFD.
  static constexpr uint64_t kReplacesStrayBytes = 512;

  abi::Header header = kHeader;
  /// In memory: a bytevector of the input, or with room for the output.
  abi::Value bytes = abi::kFalse;
  abi::Value attachment = abi::kFalse;
  /// In memory: where the next byte is read or written.
  size_t position = 0;
  /// In memory: where the contents end, unless output has gone further.
  size_t extent = 0;
  uint64_t flags = 0;
  /// While the port is open on a descriptor, it has one of these two.
  InputStream* input = nullptr;
  OutputStream* output = nullptr;
  OpenFile* file = nullptr;
  FavouringLock lock;

  /// Those of an open port.
  static constexpr uint64_t flagsFor(bool isInput, bool isTextual) {
    return kOpen | (isInput ? kInput : kOutput) | (isTextual ? kTextual : kBinary);
  }
  bool has(uint64_t wanted) const { return (flags & wanted) == wanted; }
  void set(uint64_t flag, bool isOn) { flags = isOn ? flags | flag : flags & ~flag; }

  /// As those of an `InputStream`.
  std::string_view buffered(size_t least = 1) const {
    if (input != nullptr)
      return input->buffered(least);
    return {abi::bytesOf(bytes).data() + position, extent - position};
  }
  std::string_view readAhead() const { return input != nullptr ? input->readAhead() : buffered(); }
  void skip(size_t count) {
    if (input != nullptr)
      input->skip(count);
    else
      position += count;
  }

  /// It is -1 if the port has no stream.
  int descriptor() const {
    if (input != nullptr)
      return input->descriptor();
    return output != nullptr ? output->descriptor() : -1;
  }

  /// Of a port in memory.
  std::string_view contents() const {
    return {abi::bytesOf(bytes).data(), std::max(position, extent)};
  }

  /// It may allocate.
  void write(std::string_view more);
};
static_assert(sizeof(Port) == Port::kHeader.objectSize());

/// Holds the locks of a port and of its stream. It fails if the port must be open, and another
/// thread has closed it since the program checked.
class PortTurn {
public:
  enum class Need : uint8_t { Open, AnyState };

  explicit PortTurn(abi::Value port, Need need = Need::Open) {
    if (hasThreads()) [[unlikely]]
      take(port, need);
  }

  /// Whether another thread has its turn, which may be a long wait for input.
  static bool isTaken(abi::Value port);

private:
  void take(abi::Value value, Need need);

  Held port_;
  Held stream_;
};

// For the primitives that are inlined, which do without a turn where they can.

abi::Value readInTurn(abi::Value (*primitive)(abi::Value), abi::Value port);
void writeCharacterInTurn(abi::Value port, abi::Value character);
int64_t countAheadInTurn(abi::Value port);
/// Gives 0 if another thread has taken that byte.
int64_t byteAheadInTurn(abi::Value port, size_t index);

/// A copy in the heap, with a lock of its own.
inline abi::Value makePort(const Port& port) {
  Port& copy = *gc::allocate<Port>(Port::kHeader) = port;
  copy.lock = {};
  return abi::Value::pointer(&copy, Port::kTag);
}

/// A port that owns the descriptor, or the `errno` if that is negative.
abi::Value portOnDescriptor(int descriptor, std::string_view name, bool isInput, bool isTextual);

/// For the next character, which must be there, when it is not ASCII.
abi::Value peekWideCharacter(Port& port);
abi::Value readWideCharacter(Port& port);

/// For what is not ASCII, or is for a port in memory.
void writeCharacter(Port& port, char32_t codePoint);

} // namespace ingot::runtime

// Reading characters, lines and runs of bytes.
//
// What has been read so far is gathered in the heap, so that it counts against the heap's limit and
// a failure to read leaks nothing.

#include "runtime/abi/primitives.h"
#include "runtime/io/port.h"
#include "runtime/objects/arrays.h"
#include "runtime/text/utf8.h"

#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

constinit Port standardInputPort = {.flags = Port::flagsFor(true, true) | Port::kBinary,
                                    .input = &standardInput};

bool skipByteOrderMark(const Port& port) {
  return port.input != nullptr && port.input->isAtStart() && port.input->skipByteOrderMark();
}

char32_t replaceStrayByte(char32_t codePoint) {
  return isEscapedByte(codePoint) ? U'\ufffd' : codePoint;
}

/// It waits for another byte only while that could complete the character.
Decoded decodeNext(const Port& port) {
  std::string_view bytes = port.buffered();
  for (size_t size = 0; size != bytes.size() && isCutShort(bytes);) {
    size = bytes.size();
    bytes = port.buffered(size + 1);
  }
  const Decoded next = decodeFirst(bytes);
  return {port.has(Port::kReplacesStrayBytes) ? replaceStrayByte(next.codePoint) : next.codePoint,
          next.width};
}

/// Whether `decodeNext` would return without waiting.
bool isWholeCharacterReady(InputStream& input) {
  for (size_t size = 1; input.isReady(size); ++size) {
    const std::string_view bytes = input.readAhead();
    if (bytes.size() < size || !isCutShort(bytes))
      return true;
  }
  return false;
}

/// Gives `take` up to `count` bytes, in pieces, and returns how many there were.
size_t readPieces(Port& port, size_t count, auto take) {
  size_t total = 0;
  while (total < count) {
    const std::string_view piece = port.buffered().substr(0, count - total);
    if (piece.empty())
      break;
    take(piece);
    port.skip(piece.size());
    total += piece.size();
  }
  return total;
}

enum class LineEnds : uint8_t { Any, Linefeed };

size_t lengthOfLine(std::string_view bytes, LineEnds ends) {
  if (ends == LineEnds::Linefeed)
    return std::min(bytes.find('\n'), bytes.size());
  // In pieces, so that a file with no LF is not searched to its end for each line.
  constexpr size_t kPieceSize = 512;
  for (size_t start = 0; start < bytes.size(); start += kPieceSize) {
    const std::string_view piece = bytes.substr(start, kPieceSize);
    const size_t linefeed = piece.find('\n');
    const size_t end = std::min(linefeed, piece.substr(0, linefeed).find('\r'));
    if (end != std::string_view::npos)
      return start + end;
  }
  return bytes.size();
}

/// The end must be next.
void skipLineEnd(Port& port) {
  const bool isReturn = port.buffered().front() == '\r';
  port.skip(1);
  if (isReturn && port.buffered().starts_with('\n'))
    port.skip(1);
}

/// For a line whose end has not been read ahead.
Value readLongLine(Port& port, LineEnds ends) {
  const Value line = abi::ingot_open_memory_output(true);
  for (std::string_view bytes; !(bytes = port.buffered()).empty();) {
    const size_t length = lengthOfLine(bytes, ends);
    line.as<Port>()->write(bytes.substr(0, length));
    port.skip(length);
    if (length != bytes.size()) {
      skipLineEnd(port);
      break;
    }
  }
  return abi::ingot_port_written_text(line);
}

/// There must be more input.
Value takeLine(Port& port, LineEnds ends) {
  const std::string_view bytes = port.buffered();
  const size_t length = lengthOfLine(bytes, ends);
  if (length == bytes.size())
    return readLongLine(port, ends);
  const Value line = decodeText(bytes.substr(0, length));
  port.skip(length);
  skipLineEnd(port);
  return line;
}

Value readLine(Port& port, LineEnds ends) {
  skipByteOrderMark(port);
  if (port.buffered().empty())
    return abi::kEof;
  const Value line = takeLine(port, ends);
  if (port.has(Port::kReplacesStrayBytes))
    std::ranges::transform(codePointsOf(line), line.as<abi::Text>()->items(), replaceStrayByte);
  return line;
}

Value openMemoryInput(Value bytes, bool isTextual) {
  return makePort({.bytes = bytes,
                   .extent = abi::bytesOf(bytes).size(),
                   .flags = Port::flagsFor(true, isTextual)});
}

} // namespace

Value peekWideCharacter(Port& port) {
  if (skipByteOrderMark(port))
    return abi::ingot_port_peek_char(valueOf(&port));
  return Value::character(decodeNext(port).codePoint);
}

Value readWideCharacter(Port& port) {
  if (skipByteOrderMark(port))
    return abi::ingot_port_read_char(valueOf(&port));
  const auto [codePoint, width] = decodeNext(port);
  port.skip(width);
  return Value::character(codePoint);
}

extern "C" {

Value ingot_standard_input_port() {
  return valueOf(&standardInputPort);
}

Value ingot_open_text_input(Value text) {
  return openMemoryInput(abi::ingot_encode_utf8(text, 0, abi::ingot_text_length(text)), true);
}

Value ingot_open_bytevector_input(Value bytevector) {
  return openMemoryInput(makeBytevector(abi::bytesOf(bytevector)), false);
}

bool ingot_port_is_byte_ready(Value port) {
  if (PortTurn::isTaken(port))
    return false;
  const PortTurn turn(port);
  InputStream* input = port.as<Port>()->input;
  return input == nullptr || input->isReady(1);
}

bool ingot_port_is_char_ready(Value port) {
  if (PortTurn::isTaken(port))
    return false;
  const PortTurn turn(port);
  InputStream* input = port.as<Port>()->input;
  if (input == nullptr)
    return true;
  if (!isWholeCharacterReady(*input))
    return false;
  const bool isAtMark = input->isAtStart() && input->readAhead().starts_with(kUtf8Mark);
  return !isAtMark || (input->skipByteOrderMark() && isWholeCharacterReady(*input));
}

Value ingot_port_read_line(Value port) {
  const PortTurn turn(port);
  return readLine(*port.as<Port>(), LineEnds::Any);
}

Value ingot_port_read_to_linefeed(Value port) {
  const PortTurn turn(port);
  return readLine(*port.as<Port>(), LineEnds::Linefeed);
}

bool ingot_port_unread_char(Value value, Value character) {
  const PortTurn turn(value);
  Port& port = *value.as<Port>();
  const char32_t codePoint = character.asCharacter();
  const std::string bytes = encode({&codePoint, 1});
  if (port.input != nullptr)
    return port.input->unread(bytes);
  if (!port.contents().substr(0, port.position).ends_with(bytes))
    return false;
  port.position -= bytes.size();
  return true;
}

Value ingot_port_read_text(Value port, int64_t count) {
  const PortTurn turn(port);
  constexpr int64_t kFirstLength = 256;
  abi::Text* text = allocateText(std::min(count, kFirstLength));
  for (int64_t length = 0; length < count; ++length) {
    const Value character = abi::ingot_port_read_char(port);
    if (character == abi::kEof)
      return length == 0 ? abi::kEof : makeText(codePointsOf(valueOf(text), 0, length));
    if (std::cmp_equal(length, text->length())) {
      const abi::Text* full = std::exchange(text, allocateText(std::min(count, 2 * length)));
      std::ranges::copy(codePointsOf(valueOf(full)), text->items());
    }
    text->items()[length] = character.asCharacter();
  }
  return valueOf(text);
}

Value ingot_port_read_bytes(Value value, int64_t count) {
  const PortTurn turn(value);
  Port& port = *value.as<Port>();
  const std::string_view ready = count == 0 ? "" : port.buffered().substr(0, count);
  if (std::cmp_equal(ready.size(), count)) {
    const Value bytes = makeBytevector(ready);
    port.skip(count);
    return bytes;
  }
  if (ready.empty())
    return abi::kEof;
  const Value gathered = abi::ingot_open_memory_output(false);
  readPieces(port, count, [&](std::string_view piece) { gathered.as<Port>()->write(piece); });
  return abi::ingot_port_written_bytes(gathered);
}

int64_t ingot_port_read_into(Value port, Value bytevector, int64_t start, int64_t end) {
  const PortTurn turn(port);
  char* next = bytevector.as<abi::Bytes>()->items() + start;
  const auto copy = [&](std::string_view piece) { next += piece.copy(next, piece.size()); };
  return static_cast<int64_t>(readPieces(*port.as<Port>(), end - start, copy));
}

} // extern "C"
} // namespace ingot::runtime

// Reading characters, lines and runs of bytes.

#include "runtime/abi/primitives.h"
#include "runtime/builtins/arrays.h"
#include "runtime/builtins/ports/port.h"
#include "runtime/builtins/utf8.h"

#include <bit>
#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

constinit Port standardInputPort = {.flags = Port::flagsFor(true, true) | Port::kBinary,
                                    .input = &standardInput};

/// It waits for no more bytes than the first one announces.
Decoded decodeNext(const Port& port) {
  const size_t announced = std::countl_one(static_cast<uint8_t>(port.buffered().front()));
  return decodeFirst(port.buffered(std::min(announced, kLongestEncoding)));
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

bool isLineEnd(char byte) {
  return byte == '\n' || byte == '\r';
}

} // namespace

Value peekWideCharacter(Port& port) {
  return Value::character(decodeNext(port).codePoint);
}

Value readWideCharacter(Port& port) {
  const auto [codePoint, width] = decodeNext(port);
  port.skip(width);
  return Value::character(codePoint);
}

extern "C" {

Value ingot_standard_input_port() {
  return valueOf(&standardInputPort);
}

Value ingot_open_text_input(Value text) {
  return makePort({.bytes = abi::ingot_encode_utf8(text, 0, abi::ingot_text_length(text)),
                   .flags = Port::flagsFor(true, true)});
}

Value ingot_open_bytevector_input(Value bytevector) {
  return makePort(
      {.bytes = makeBytevector(abi::bytesOf(bytevector)), .flags = Port::flagsFor(true, false)});
}

bool ingot_port_is_ready(Value port) {
  const InputStream* input = port.as<Port>()->input;
  return input == nullptr || input->isReady();
}

Value ingot_port_read_line(Value value) {
  Port& port = *value.as<Port>();
  // What the buffer held before it was last refilled.
  std::string start;
  for (std::string_view bytes = port.buffered(); !bytes.empty(); bytes = port.buffered()) {
    const size_t length = std::ranges::find_if(bytes, isLineEnd) - bytes.begin();
    if (length == bytes.size()) {
      start += bytes;
      port.skip(length);
      continue;
    }
    const bool endsWithReturn = bytes[length] == '\r';
    bytes = bytes.substr(0, length);
    const Value line = decodeText(start.empty() ? bytes : start.append(bytes));
    port.skip(length + 1);
    if (endsWithReturn && port.buffered().starts_with('\n'))
      port.skip(1);
    return line;
  }
  return start.empty() ? abi::kEof : decodeText(start);
}

Value ingot_port_read_text(Value port, int64_t count) {
  std::u32string text;
  while (std::cmp_less(text.size(), count)) {
    const Value character = abi::ingot_port_read_char(port);
    if (character == abi::kEof)
      return text.empty() ? abi::kEof : makeText(text);
    text += character.asCharacter();
  }
  return makeText(text);
}

Value ingot_port_read_bytes(Value port, int64_t count) {
  std::string bytes;
  readPieces(*port.as<Port>(), count, [&](std::string_view piece) { bytes += piece; });
  return bytes.empty() && count > 0 ? abi::kEof : makeBytevector(bytes);
}

int64_t ingot_port_read_into(Value port, Value bytevector, int64_t start, int64_t end) {
  char* next = bytevector.as<abi::Bytes>()->items() + start;
  const auto copy = [&](std::string_view piece) { next += piece.copy(next, piece.size()); };
  return static_cast<int64_t>(readPieces(*port.as<Port>(), end - start, copy));
}

} // extern "C"
} // namespace ingot::runtime

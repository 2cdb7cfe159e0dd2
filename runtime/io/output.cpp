// Writing characters and bytes.

#include "runtime/abi/primitives.h"
#include "runtime/io/port.h"
#include "runtime/objects/arrays.h"
#include "runtime/text/utf8.h"

#include <array>

namespace ingot::runtime {
namespace {

using abi::Value;

constexpr size_t kFirstRoom = 56;

constexpr uint64_t kStandardFlags = Port::flagsFor(false, true) | Port::kBinary;
constinit Port standardOutputPort = {.flags = kStandardFlags, .output = &standardOutput};
constinit Port standardErrorPort = {.flags = kStandardFlags, .output = &standardError};

void putByte(Port& port, char byte) {
  if (port.output != nullptr)
    port.output->put(byte);
  else if (port.position < abi::bytesOf(port.bytes).size())
    port.bytes.as<abi::Bytes>()->items()[port.position++] = byte;
  else
    port.write({&byte, 1});
}

} // namespace

void Port::write(std::string_view more) {
  if (output != nullptr) {
    output->write(more);
    return;
  }
  if (const size_t room = abi::bytesOf(bytes).size(); position + more.size() > room) {
    const Value grown = valueOf(allocateBytevector(room + std::max(room, more.size())));
    std::ranges::copy(contents(), grown.as<abi::Bytes>()->items());
    gc::store(bytes, grown);
  }
  position += more.copy(bytes.as<abi::Bytes>()->items() + position, more.size());
}

void writeCharacter(Port& port, char32_t codePoint) {
  if (codePoint < kAsciiLimit)
    return putByte(port, static_cast<char>(codePoint));
  std::array<char, kLongestEncoding> bytes{};
  port.write({bytes.data(), encode({&codePoint, 1}, bytes.data())});
}

extern "C" {

Value ingot_standard_output_port() {
  return valueOf(&standardOutputPort);
}

Value ingot_standard_error_port() {
  return valueOf(&standardErrorPort);
}

Value ingot_open_memory_output(bool isTextual) {
  return makePort({.bytes = valueOf(allocateBytevector(kFirstRoom)),
                   .flags = Port::flagsFor(false, isTextual)});
}

Value ingot_port_written_text(Value port) {
  const PortTurn turn(port, PortTurn::Need::AnyState);
  return decodeText(port.as<Port>()->contents());
}

Value ingot_port_written_bytes(Value port) {
  const PortTurn turn(port, PortTurn::Need::AnyState);
  return makeBytevector(port.as<Port>()->contents());
}

void ingot_port_write_text(Value port, Value text, int64_t start, int64_t end) {
  const PortTurn turn(port);
  constexpr int64_t kPieceLength = 256;
  std::array<char, kPieceLength * kLongestEncoding> bytes; // NOLINT(*-member-init)
  for (; start < end; start += kPieceLength) {
    const auto piece = codePointsOf(text, start, std::min(start + kPieceLength, end));
    port.as<Port>()->write({bytes.data(), encode(piece, bytes.data())});
  }
}

void ingot_port_write_byte(Value port, int64_t number) {
  const PortTurn turn(port);
  putByte(*port.as<Port>(), static_cast<char>(number));
}

void ingot_port_write_bytes(Value port, Value bytevector, int64_t start, int64_t end) {
  const PortTurn turn(port);
  port.as<Port>()->write(abi::bytesOf(bytevector).substr(start, end - start));
}

void ingot_port_flush(Value port) {
  const PortTurn turn(port, PortTurn::Need::AnyState);
  if (OutputStream* output = port.as<Port>()->output)
    output->flush();
}

bool ingot_port_is_at_line_start(Value value) {
  const PortTurn turn(value);
  const Port& port = *value.as<Port>();
  if (port.output != nullptr)
    return port.output->isAtLineStart();
  return port.position == 0 || port.contents()[port.position - 1] == '\n';
}

int64_t ingot_port_buffering(Value port) {
  const PortTurn turn(port, PortTurn::Need::AnyState);
  const OutputStream* output = port.as<Port>()->output;
  return static_cast<int64_t>(output != nullptr ? output->buffering()
                                                : OutputStream::Buffering::Full);
}

void ingot_port_set_buffering(Value port, int64_t buffering) {
  const PortTurn turn(port, PortTurn::Need::AnyState);
  if (OutputStream* output = port.as<Port>()->output)
    output->setBuffering(static_cast<OutputStream::Buffering>(buffering));
}

} // extern "C"
} // namespace ingot::runtime

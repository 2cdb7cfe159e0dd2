// Asking about ports, and moving one character or byte through them.

#include "runtime/abi/primitives.h"
#include "runtime/io/port.h"
#include "runtime/text/utf8.h"

namespace ingot::runtime {

using abi::Value;

namespace {

// A thread that both locks favour needs no turn, if it will neither wait nor allocate.

bool needsTurnToRead(Value value) {
  if (!hasThreads())
    return false;
  const Port& port = *value.as<Port>();
  if (port.lock.favoursMe() && (port.input == nullptr || port.input->lock().favoursMe())) {
    const std::string_view bytes = port.readAhead();
    if (!bytes.empty() && static_cast<uint8_t>(bytes.front()) < kAsciiLimit)
      return false;
  }
  return !port.lock.isMine();
}

bool needsTurnToWrite(Value value, Value character) {
  if (!hasThreads())
    return false;
  const Port& port = *value.as<Port>();
  if (port.lock.favoursMe() && character.asCharacter() < kAsciiLimit &&
      (port.output != nullptr ? port.output->lock().favoursMe() && port.output->hasRoom()
                              : port.position < abi::bytesOf(port.bytes).size()))
    return false;
  return !port.lock.isMine();
}

Value peekByte(Value port) {
  const std::string_view bytes = port.as<Port>()->buffered();
  return bytes.empty() ? abi::kEof : Value::fixnum(static_cast<uint8_t>(bytes.front()));
}

} // namespace

extern "C" {

bool ingot_port_is_input(Value port) {
  return port.as<Port>()->has(Port::kInput);
}

bool ingot_port_is_output(Value port) {
  return port.as<Port>()->has(Port::kOutput);
}

bool ingot_port_is_custom(Value port) {
  return port.as<Port>()->has(Port::kCustom);
}

bool ingot_port_is_textual(Value port) {
  return port.as<Port>()->has(Port::kTextual);
}

bool ingot_port_is_binary(Value port) {
  return port.as<Port>()->has(Port::kBinary);
}

bool ingot_port_is_open(Value port) {
  return port.as<Port>()->has(Port::kOpen);
}

bool ingot_port_is_in_memory(Value port) {
  return port.as<Port>()->bytes != abi::kFalse;
}

bool ingot_port_allows(Value port, bool isInput, bool isTextual) {
  const uint64_t wanted = Port::flagsFor(isInput, isTextual);
  return (port.as<Port>()->flags & (wanted | Port::kCustom)) == wanted;
}

Value ingot_port_attachment(Value port) {
  return port.as<Port>()->attachment;
}

int64_t ingot_port_count_ahead(Value port) {
  return hasThreads() ? countAheadInTurn(port) : std::ssize(port.as<Port>()->readAhead());
}

int64_t ingot_port_byte_ahead(Value port, int64_t index) {
  if (hasThreads())
    return byteAheadInTurn(port, index);
  return static_cast<uint8_t>(port.as<Port>()->readAhead()[index]);
}

Value ingot_port_peek_byte(Value port) {
  return needsTurnToRead(port) ? readInTurn(ingot_port_peek_byte, port) : peekByte(port);
}

Value ingot_port_read_byte(Value port) {
  if (needsTurnToRead(port))
    return readInTurn(ingot_port_read_byte, port);
  const Value byte = peekByte(port);
  if (byte != abi::kEof)
    port.as<Port>()->skip(1);
  return byte;
}

Value ingot_port_peek_char(Value port) {
  if (needsTurnToRead(port))
    return readInTurn(ingot_port_peek_char, port);
  const Value byte = peekByte(port);
  if (byte == abi::kEof)
    return byte;
  if (byte.asFixnum() >= kAsciiLimit) [[unlikely]]
    return peekWideCharacter(*port.as<Port>());
  return Value::character(byte.asFixnum());
}

Value ingot_port_read_char(Value port) {
  if (needsTurnToRead(port))
    return readInTurn(ingot_port_read_char, port);
  const Value byte = peekByte(port);
  if (byte == abi::kEof)
    return byte;
  if (byte.asFixnum() >= kAsciiLimit) [[unlikely]]
    return readWideCharacter(*port.as<Port>());
  port.as<Port>()->skip(1);
  return Value::character(byte.asFixnum());
}

void ingot_port_write_char(Value port, Value character) {
  if (needsTurnToWrite(port, character))
    return writeCharacterInTurn(port, character);
  OutputStream* output = port.as<Port>()->output;
  if (output != nullptr && character.asCharacter() < kAsciiLimit) [[likely]]
    output->put(static_cast<char>(character.asCharacter()));
  else
    writeCharacter(*port.as<Port>(), character.asCharacter());
}

} // extern "C"
} // namespace ingot::runtime

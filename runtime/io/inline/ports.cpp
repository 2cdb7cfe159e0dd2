// Asking about ports, and moving one character or byte through them.

#include "runtime/abi/primitives.h"
#include "runtime/io/port.h"
#include "runtime/text/utf8.h"

namespace ingot::runtime {

using abi::Value;

namespace {

// A thread that both locks favour needs no turn, if it will neither wait nor allocate.

/// The next byte, if that is ASCII and this thread may take it with no turn. Otherwise -1.
int favouredByte(Value value, size_t countToSkip) {
  Port& port = *value.as<Port>();
  InputStream* const input = port.input;
  if (!port.lock.favoursMe() || (input != nullptr && !input->lock().favoursMe()))
    return -1;
  const std::string_view bytes = input != nullptr ? input->readAhead() : port.buffered();
  if (bytes.empty() || static_cast<uint8_t>(bytes.front()) >= kAsciiLimit) [[unlikely]]
    return -1;
  const auto byte = static_cast<uint8_t>(bytes.front());
  if (input != nullptr)
    input->skip(countToSkip);
  else
    port.position += countToSkip;
  return byte;
}

/// As a primitive that reads one item, which `make` gives for an ASCII byte.
template <Value (*Read)(Value), size_t CountToSkip>
Value readAmongThreads(Value port, auto make) {
  if (!hasThreads())
    return Read(port);
  const int byte = favouredByte(port, CountToSkip);
  return byte >= 0 ? make(byte) : readInTurn(Read, port);
}

bool putIfFavoured(Port& port, char32_t character) {
  OutputStream* const output = port.output;
  const bool isFavoured = port.lock.favoursMe() && character < kAsciiLimit && output != nullptr &&
                          output->lock().favoursMe() && output->hasRoom();
  if (isFavoured) [[likely]]
    output->put(static_cast<char>(character));
  return isFavoured;
}

bool needsTurnToWrite(const Port& port, char32_t character) {
  const bool isFavouredInMemory = port.lock.favoursMe() && character < kAsciiLimit &&
                                  port.output == nullptr &&
                                  port.position < abi::bytesOf(port.bytes).size();
  return !isFavouredInMemory && !port.lock.isMine();
}

Value peekByte(Value port) {
  const std::string_view bytes = port.as<Port>()->buffered();
  return bytes.empty() ? abi::kEof : Value::fixnum(static_cast<uint8_t>(bytes.front()));
}

Value readByte(Value port) {
  const Value byte = peekByte(port);
  if (byte != abi::kEof)
    port.as<Port>()->skip(1);
  return byte;
}

Value peekCharacter(Value port) {
  const Value byte = peekByte(port);
  if (byte == abi::kEof)
    return byte;
  if (byte.asFixnum() >= kAsciiLimit) [[unlikely]]
    return peekWideCharacter(*port.as<Port>());
  return Value::character(byte.asFixnum());
}

Value readCharacter(Value port) {
  const Value byte = peekByte(port);
  if (byte == abi::kEof)
    return byte;
  if (byte.asFixnum() >= kAsciiLimit) [[unlikely]]
    return readWideCharacter(*port.as<Port>());
  port.as<Port>()->skip(1);
  return Value::character(byte.asFixnum());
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
  return readAmongThreads<peekByte, 0>(port, Value::fixnum);
}

Value ingot_port_read_byte(Value port) {
  return readAmongThreads<readByte, 1>(port, Value::fixnum);
}

Value ingot_port_peek_char(Value port) {
  return readAmongThreads<peekCharacter, 0>(port, Value::character);
}

Value ingot_port_read_char(Value port) {
  return readAmongThreads<readCharacter, 1>(port, Value::character);
}

void ingot_port_write_char(Value port, Value character) {
  if (hasThreads()) {
    if (putIfFavoured(*port.as<Port>(), character.asCharacter()))
      return;
    if (needsTurnToWrite(*port.as<Port>(), character.asCharacter()))
      return writeCharacterInTurn(port, character);
  }
  OutputStream* output = port.as<Port>()->output;
  if (output != nullptr && character.asCharacter() < kAsciiLimit) [[likely]]
    output->put(static_cast<char>(character.asCharacter()));
  else
    writeCharacter(*port.as<Port>(), character.asCharacter());
}

} // extern "C"
} // namespace ingot::runtime

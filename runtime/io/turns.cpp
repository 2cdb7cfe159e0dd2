// How threads take turns with a port.

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/io/port.h"

namespace ingot::runtime {

using abi::Value;

void PortTurn::take(Value value, Need need) {
  Port& port = *value.as<Port>();
  port_.take(port.lock, FavouringLock::Use::Write);
  if (need == Need::Open && !port.has(Port::kOpen))
    fail("another thread has closed the port");
  if (port.input != nullptr)
    stream_.take(port.input->lock(), FavouringLock::Use::Write);
  else if (port.output != nullptr)
    stream_.take(port.output->lock(), FavouringLock::Use::Write);
}

bool PortTurn::isTaken(Value port) {
  return hasThreads() && !Held().tryToTake(port.as<Port>()->lock);
}

Value readInTurn(Value (*primitive)(Value), Value port) {
  const PortTurn turn(port);
  return primitive(port);
}

void writeCharacterInTurn(Value port, Value character) {
  const PortTurn turn(port);
  abi::ingot_port_write_char(port, character);
}

int64_t countAheadInTurn(Value port) {
  const PortTurn turn(port);
  return std::ssize(port.as<Port>()->readAhead());
}

int64_t byteAheadInTurn(Value port, size_t index) {
  const PortTurn turn(port);
  const std::string_view bytes = port.as<Port>()->readAhead();
  return index < bytes.size() ? static_cast<uint8_t>(bytes[index]) : 0;
}

} // namespace ingot::runtime

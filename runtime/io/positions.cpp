// Moving within a port.

#include "runtime/abi/primitives.h"
#include "runtime/io/port.h"

#include <utility>

namespace ingot::runtime {

using abi::Value;

extern "C" {

int64_t ingot_port_position(Value value) {
  const PortTurn turn(value);
  const Port& port = *value.as<Port>();
  if (port.input != nullptr)
    return port.input->position();
  return port.output != nullptr ? port.output->position() : static_cast<int64_t>(port.position);
}

bool ingot_port_seek(Value value, int64_t position) {
  const PortTurn turn(value);
  Port& port = *value.as<Port>();
  if (port.input != nullptr)
    return port.input->seek(position);
  if (port.output != nullptr)
    return port.output->seek(position);
  port.extent = port.contents().size();
  if (std::cmp_greater(position, port.extent))
    return false;
  port.position = position;
  return true;
}

} // extern "C"
} // namespace ingot::runtime

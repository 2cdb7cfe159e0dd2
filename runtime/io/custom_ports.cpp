// What a program needs to do the work of a port itself. It reads and writes through ports in
// memory, which it fills and empties.

#include "runtime/abi/primitives.h"
#include "runtime/io/port.h"
#include "runtime/objects/arrays.h"

namespace ingot::runtime {

using abi::Value;

extern "C" {

Value ingot_open_custom_port(bool isInput, bool isOutput, bool isTextual) {
  return makePort({.flags = Port::flagsFor(isInput, isTextual) | Port::kCustom |
                            (isOutput ? Port::kOutput : 0)});
}

void ingot_port_attach(Value port, Value attachment) {
  gc::store(port.as<Port>()->attachment, attachment);
}

void ingot_port_supply(Value value, Value bytevector, int64_t start, int64_t end) {
  const PortTurn turn(value, PortTurn::Need::AnyState);
  Port& port = *value.as<Port>();
  const std::string_view more = abi::bytesOf(bytevector).substr(start, end - start);
  if (port.extent + more.size() > abi::bytesOf(port.bytes).size()) {
    constexpr size_t kLeastRoom = 248;
    const std::string_view unread = port.buffered();
    abi::Bytevector* room =
        allocateBytevector(std::max(2 * (unread.size() + more.size()), kLeastRoom));
    std::ranges::copy(unread, room->items());
    gc::store(port.bytes, valueOf(room));
    port.position = 0;
    port.extent = unread.size();
  }
  port.extent += more.copy(port.bytes.as<abi::Bytes>()->items() + port.extent, more.size());
}

void ingot_port_clear(Value port) {
  const PortTurn turn(port, PortTurn::Need::AnyState);
  port.as<Port>()->position = 0;
  port.as<Port>()->extent = 0;
}

} // extern "C"
} // namespace ingot::runtime

// The addresses of a socket's two ends.

#include "runtime/net/address.h"

#include "runtime/abi/primitives.h"
#include "runtime/net/socket.h"
#include "runtime/objects/calls.h"
#include "runtime/text/utf8.h"

#include <arpa/inet.h>
#include <array>
#include <cerrno>

namespace ingot::runtime {

using abi::Value;

extern "C" Value ingot_socket_endpoint(Value socket, bool isPeer) {
  const SocketUse use(socket);
  SocketAddress address;
  if ((isPeer ? getpeername : getsockname)(use.descriptor(), &address.generic, &address.size) != 0)
    return Value::fixnum(-errno);

  const bool isVersion4 = address.generic.sa_family == AF_INET;
  std::array<char, INET6_ADDRSTRLEN> host{};
  if (isVersion4)
    inet_ntop(AF_INET, &address.version4.sin_addr, host.data(), host.size());
  else
    inet_ntop(AF_INET6, &address.version6.sin6_addr, host.data(), host.size());
  const uint16_t port = ntohs(isVersion4 ? address.version4.sin_port : address.version6.sin6_port);
  return prepend(decodeText(host.data()), Value::fixnum(port));
}

} // namespace ingot::runtime

// From the names of hosts and services to addresses.

#include "runtime/abi/primitives.h"
#include "runtime/io/paths.h"
#include "runtime/net/address.h"
#include "runtime/net/bytes.h"
#include "runtime/os/waiting.h"

#include <cerrno>
#include <netdb.h>
#include <strings.h>
#include <vector>

namespace ingot::runtime {
namespace {

using abi::Value;

struct Lookup {
  /// From `getaddrinfo`, and the `errno` that goes with it.
  int status = 0;
  int error = 0;
  std::vector<SocketAddress> addresses = {};
};

Lookup askResolver(const char* host, const char* service, const addrinfo& hints) {
  addrinfo* found = nullptr;
  Lookup lookup = waitingCall([&] {
    const int status = getaddrinfo(host, service, &hints, &found);
    return Lookup{status, errno};
  });
  if (lookup.status != 0)
    return lookup;
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    SocketAddress& address = lookup.addresses.emplace_back();
    address.type = each->ai_socktype;
    address.protocol = each->ai_protocol;
    address.size = each->ai_addrlen;
    std::memcpy(&address.version6, each->ai_addr, address.size);
  }
  freeaddrinfo(found);
  return lookup;
}

/// glibc would take a larger number modulo 65536, and an empty name for port 0.
bool isPlausibleService(const std::string& service) {
  char* end = nullptr;
  const uint64_t number = std::strtoul(service.c_str(), &end, 10);
  return !service.empty() && (*end != '\0' || number <= UINT16_MAX);
}

// "localhost" and numeric hosts work on any machine. They need no name server, nor the network
// beside loopback that AI_ADDRCONFIG demands.
Lookup lookUp(const std::string& host, const std::string& service, const addrinfo& hints) {
  if (host.empty())
    return {EAI_NONAME};
  if (!isPlausibleService(service))
    return {EAI_SERVICE};

  const bool allowsNames = (hints.ai_flags & AI_NUMERICHOST) == 0;
  addrinfo local = hints;
  local.ai_flags = (hints.ai_flags | AI_NUMERICHOST) & ~(AI_ADDRCONFIG | AI_CANONNAME | AI_PASSIVE);
  if (allowsNames && strcasecmp(host.c_str(), "localhost") == 0) {
    Lookup loopback = askResolver(nullptr, service.c_str(), local);
    // A server takes the first, and SRFI 106's clients use IPv4 by default.
    std::ranges::sort(loopback.addresses, {}, &SocketAddress::size);
    return loopback;
  }
  Lookup numeric = askResolver(host.c_str(), service.c_str(), local);
  if (allowsNames && numeric.status == EAI_NONAME)
    return askResolver(host.c_str(), service.c_str(), hints);
  return numeric;
}

} // namespace

extern "C" Value ingot_find_addresses(Value host, Value service, int64_t family, int64_t type,
                                      int64_t flags, int64_t protocol) {
  addrinfo hints{};
  hints.ai_flags = static_cast<int>(flags);
  hints.ai_family = static_cast<int>(family);
  hints.ai_socktype = static_cast<int>(type);
  hints.ai_protocol = static_cast<int>(protocol);
  const auto [status, error, addresses] = lookUp(pathOf(host), pathOf(service), hints);
  if (status != 0)
    return decodeText(status == EAI_SYSTEM ? std::strerror(error) : gai_strerror(status));

  const Value vector = abi::ingot_vector_new(std::ssize(addresses), abi::kFalse);
  for (int64_t i = 0; i < std::ssize(addresses); ++i)
    abi::ingot_vector_set(vector, i, packBytes(addresses[i]));
  return vector;
}

} // namespace ingot::runtime

#pragma once

#include <netinet/in.h>

namespace ingot::runtime {

/// One end of a connection, with the kind of socket that it is for.
struct SocketAddress {
  int type = 0;
  int protocol = 0;
  socklen_t size = sizeof(sockaddr_in6);
  union {
    sockaddr_in6 version6 = {};
    sockaddr_in version4;
    sockaddr generic;
  };
};

} // namespace ingot::runtime

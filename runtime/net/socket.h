// The life of a socket's descriptor.
//
// A descriptor's number is given out again once it is closed, so none may be closed while a call is
// using it. Each call therefore counts as a user. Closing a socket turns away new users and wakes
// those that wait, and the last to leave closes the descriptor.
#pragma once

#include "runtime/abi/value.h"
#include "runtime/os/waiting.h"

namespace ingot::runtime {

struct Socket;

/// Gives a socket that owns the descriptor, and closes it at the latest when it is collected.
abi::Value adoptSocket(int descriptor);

/// Keeps a socket's descriptor open for as long as it lives.
class SocketUse {
public:
  explicit SocketUse(abi::Value socket);
  SocketUse(const SocketUse&) = delete;
  SocketUse& operator=(const SocketUse&) = delete;
  ~SocketUse();

  /// It is -1 if the socket was closed before this use, and any system call then gives EBADF.
  int descriptor() const { return descriptor_; }
  bool isClosed() const;
  void close();

private:
  /// A thread that ended meanwhile would count as a user for ever.
  DeferredEnd deferred_;
  abi::Value owner_;
  Socket* socket_;
  int descriptor_ = -1;
};

} // namespace ingot::runtime

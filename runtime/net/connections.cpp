// Making connections, and moving bytes over them.
//
// No descriptor blocks. A call is tried, and if it would have to wait, tried again after a `poll`
// that a deadline, a signal or the closing of the socket can end.

#include "runtime/abi/primitives.h"
#include "runtime/io/opening.h"
#include "runtime/net/address.h"
#include "runtime/net/bytes.h"
#include "runtime/net/socket.h"
#include "runtime/os/caught_signals.h"
#include "runtime/os/stream.h"
#include "runtime/os/waiting.h"
#include "runtime/text/utf8.h"

#include <memory>
#include <netinet/tcp.h>

namespace ingot::runtime {
namespace {

using abi::Value;

constexpr int kDescriptorFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

/// Gives the result of a system call, or minus its `errno`.
int64_t resultOf(auto call) {
  return waitingCall([&]() -> int64_t {
    const int64_t result = call();
    return result < 0 ? -errno : result;
  });
}

/// Gives the events that have come, or a failure.
int64_t awaitEvents(Value socket, short events, int64_t deadline) {
  if (hasPassed(deadline))
    return -ETIMEDOUT;
  // A server has perhaps just said where it listens.
  standardOutput.flushBeforeWaiting();
  const SocketUse use(socket);
  pollfd request = {use.descriptor(), events, 0};
  const bool isReady = !use.isClosed() && pollUnlessSignalled({&request, 1}, deadline);
  if (use.isClosed())
    return -EBADF;
  if (isReady)
    return request.revents;
  return hasPassed(deadline) ? -ETIMEDOUT : -EINTR;
}

/// Repeats an attempt, which takes the descriptor, until it gives anything but EAGAIN. If that
/// could never be, as for datagrams after a shutdown, the failure is ESHUTDOWN.
int64_t persist(Value socket, short events, int64_t deadline, auto attempt) {
  for (int64_t seen = 0;;) {
    if (const int64_t result = attempt(SocketUse(socket).descriptor()); result != -EAGAIN)
      return result;
    if ((seen & (POLLHUP | POLLRDHUP)) != 0)
      return -ESHUTDOWN;
    seen = awaitEvents(socket, events, deadline);
    if (seen < 0)
      return seen;
  }
}

/// Gives what an attempt to make a descriptor does, after a collection if none was left.
int64_t newDescriptor(auto attempt) {
  int64_t result = 0;
  retryAfterReclaiming(false, [&] {
    result = attempt();
    errno = static_cast<int>(-result);
    return result >= 0;
  });
  return result;
}

Value socketOrFailure(int64_t descriptor) {
  return descriptor < 0 ? Value::fixnum(descriptor) : adoptSocket(static_cast<int>(descriptor));
}

void turnOn(int descriptor, int level, int option) {
  const int on = 1;
  setsockopt(descriptor, level, option, &on, sizeof on);
}

/// Linux's `accept` passes on the failure of a connection that was waiting, and the next may be
/// fine.
bool isFailureOfPeer(int64_t error) {
  constexpr std::array kErrors = {ECONNABORTED, EPROTO, ENETDOWN,    ENETUNREACH,
                                  EHOSTDOWN,    ENONET, EHOSTUNREACH};
  return std::ranges::count(kErrors, error) != 0;
}

} // namespace

extern "C" {

Value ingot_socket_open(Value bytes) {
  const auto address = unpackBytes<SocketAddress>(bytes);
  const int64_t descriptor = newDescriptor([&] {
    const int made =
        socket(address.generic.sa_family, address.type | kDescriptorFlags, address.protocol);
    return made < 0 ? -errno : made;
  });
  // Or else the second of two short messages would wait for the peer to acknowledge the first. A
  // listener's connections inherit it.
  if (descriptor >= 0 && address.type == SOCK_STREAM)
    turnOn(static_cast<int>(descriptor), IPPROTO_TCP, TCP_NODELAY);
  return socketOrFailure(descriptor);
}

int64_t ingot_socket_listen(Value socket, Value bytes, int64_t backlog) {
  const auto address = unpackBytes<SocketAddress>(bytes);
  const SocketUse use(socket);
  const bool isStream = address.type == SOCK_STREAM;
  // A server can then start again while its last connections linger.
  if (isStream)
    turnOn(use.descriptor(), SOL_SOCKET, SO_REUSEADDR);
  if (bind(use.descriptor(), &address.generic, address.size) != 0)
    return -errno;
  return isStream && listen(use.descriptor(), static_cast<int>(backlog)) != 0 ? -errno : 0;
}

// The first `connect` starts the work, and later ones tell how it has gone.
int64_t ingot_socket_connect(Value socket, Value bytes, int64_t deadline) {
  const auto address = unpackBytes<SocketAddress>(bytes);
  return persist(socket, POLLOUT, deadline, [&](int descriptor) -> int64_t {
    const int64_t result =
        resultOf([&] { return connect(descriptor, &address.generic, address.size); });
    if (result == -EINPROGRESS || result == -EALREADY)
      return -EAGAIN;
    return result == -EISCONN ? 0 : result;
  });
}

Value ingot_socket_accept(Value socket, int64_t deadline) {
  return socketOrFailure(persist(socket, POLLIN, deadline, [](int descriptor) {
    const int64_t result = newDescriptor([=] {
      return resultOf([=] { return accept4(descriptor, nullptr, nullptr, kDescriptorFlags); });
    });
    return isFailureOfPeer(-result) ? -EAGAIN : result;
  }));
}

int64_t ingot_socket_send(Value socket, Value bytevector, int64_t start, int64_t flags,
                          int64_t deadline) {
  const std::string_view bytes = abi::bytesOf(bytevector).substr(start);
  const int allFlags = static_cast<int>(flags) | MSG_NOSIGNAL;
  return persist(socket, POLLOUT, deadline, [&](int descriptor) {
    return resultOf([&] { return send(descriptor, bytes.data(), bytes.size(), allFlags); });
  });
}

Value ingot_socket_receive(Value socket, int64_t most, int64_t flags, int64_t deadline) {
  Value received = abi::kFalse;
  const short events = POLLRDHUP | ((flags & MSG_OOB) != 0 ? POLLPRI : POLLIN);
  const int64_t result = persist(socket, events, deadline, [&](int descriptor) {
    // A socket has no buffer while it waits. With MSG_TRUNC, `recv` would not fill this one.
    const auto buffer = std::make_unique_for_overwrite<char[]>(most); // NOLINT(*-c-arrays)
    const int safeFlags = static_cast<int>(flags) & ~MSG_TRUNC;
    const int64_t count = resultOf([&] { return recv(descriptor, buffer.get(), most, safeFlags); });
    if (count >= 0)
      received = makeBytevector({buffer.get(), static_cast<size_t>(count)});
    return count;
  });
  if (result == -ESHUTDOWN)
    return makeBytevector("");
  return result < 0 ? Value::fixnum(result) : received;
}

int64_t ingot_socket_await_end(Value socket, int64_t deadline) {
  return std::min<int64_t>(awaitEvents(socket, POLLRDHUP, deadline), 0);
}

// ENOTCONN means that the peer has gone first, or that there never was one. Linux does shut the
// socket down.
int64_t ingot_socket_shut_down(Value socket, int64_t how) {
  const SocketUse use(socket);
  return shutdown(use.descriptor(), static_cast<int>(how)) == 0 || errno == ENOTCONN ? 0 : -errno;
}

void ingot_socket_close(Value socket) {
  SocketUse(socket).close();
}

Value ingot_socket_failure(int64_t result) {
  return decodeText(result == -EBADF ? "the socket is closed"
                                     : std::strerror(static_cast<int>(-result)));
}

} // extern "C"
} // namespace ingot::runtime

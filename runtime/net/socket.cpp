#include "runtime/net/socket.h"

#include "runtime/net/bytes.h"

#include <atomic>
#include <sys/socket.h>
#include <unistd.h>

namespace ingot::runtime {

struct Socket {
  static constexpr uint32_t kClosed = 1;
  static constexpr uint32_t kOneUser = 2;

  int descriptor;
  /// A sum of those. The descriptor is open unless this is just `kClosed`.
  std::atomic<uint32_t> state = 0;
};

namespace {

/// It may still have a user, whose wait an interrupt at the REPL has abandoned.
void finalizeSocket(void* resource) {
  const auto* socket = static_cast<Socket*>(resource);
  if (socket->state != Socket::kClosed)
    close(socket->descriptor);
  delete socket;
}

} // namespace

abi::Value adoptSocket(int descriptor) {
  auto* socket = new Socket{descriptor};
  const abi::Value owner = packBytes(socket);
  gc::addFinalizer(owner, finalizeSocket, socket);
  return owner;
}

SocketUse::SocketUse(abi::Value socket) : owner_(socket), socket_(unpackBytes<Socket*>(socket)) {
  for (uint32_t state = socket_->state; (state & Socket::kClosed) == 0;) {
    if (socket_->state.compare_exchange_weak(state, state + Socket::kOneUser)) {
      descriptor_ = socket_->descriptor;
      return;
    }
  }
}

SocketUse::~SocketUse() {
  if (descriptor_ >= 0 && (socket_->state -= Socket::kOneUser) == Socket::kClosed)
    ::close(descriptor_);
  // The finalizer must not run before this point.
  asm volatile("" : : "r"(owner_.bits) : "memory");
}

bool SocketUse::isClosed() const {
  return (socket_->state & Socket::kClosed) != 0;
}

void SocketUse::close() {
  const bool hasOtherUsers = socket_->state.fetch_or(Socket::kClosed) >= 2 * Socket::kOneUser;
  if (hasOtherUsers)
    shutdown(descriptor_, SHUT_RDWR);
}

} // namespace ingot::runtime

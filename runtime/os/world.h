// The program's threads, and how one of them stops the others.
//
// A thread is *running* while it may touch the heap. It is *stopped* while it waits in the kernel,
// runs C code, or has paused at a poll, and `Thread::stop` then says where its values are. To halt
// the world, a leader raises a flag and waits until no other thread is running. A thread that wants
// to run says so first, and then looks at the flag, so at least one of the two sees the other.
#pragma once

#include "runtime/os/lock.h"

namespace ingot::runtime {

/// The kernel's number for the calling thread.
uint32_t ownSystemId();

/// For a handler of a signal that is meant for one thread. Gives whether it has passed it on.
bool forwardSignal(int signal, uint32_t systemId);

namespace world {

// The list of threads.

/// Guards the list, and is held by the leader.
extern constinit Lock lock;

void forEachThread(auto visit) {
  for (abi::Thread* each = process.firstThread; each != nullptr; each = each->next)
    visit(*each);
}

/// The thread may be only a record, which is stopped and has no frames.
void add(abi::Thread& thread);
/// The calling thread goes on as the one in this record, and is running.
void takeOver(abi::Thread& record);
/// The reverse. It must have no frames.
void handOver(abi::Thread& record);
/// For a record, which is not the first.
void remove(abi::Thread& record);

// Stopping and going on.

/// `Thread::stop` must be filled in.
inline void leave() {
  abi::shared(abi::thread.activity).store(abi::Activity::Stopped, std::memory_order_release);
}
/// Makes a thread that is stopped a running one, once the world is not halted.
void enter();
/// For a poll: stays stopped for as long as the world is halted, and does the leader's errands.
void pause();

void runStopped(void (*call)(const void*), const void* argument);

/// Lets the world be halted during a call, which must leave the heap alone. What the caller's
/// frames refer to stays in place.
void whileStopped(const auto& call) {
  runStopped([](const void* it) { (*static_cast<decltype(&call)>(it))(); }, &call);
}

// Leading.

/// While one is in force, no other thread is running. They nest.
class Halt {
public:
  /// Another thread may collect first.
  Halt();
  struct UnlessBusy {};
  explicit Halt(UnlessBusy);
  Halt(const Halt&) = delete;
  Halt& operator=(const Halt&) = delete;
  ~Halt();

  bool isInForce() const { return !hasThreads() || abi::thread.activity == abi::Activity::Leading; }

private:
  void begin();

  Held held_;
  abi::Activity before_ = abi::Activity::Leading;
};

/// For a `Halt` whose frame is abandoned.
void resumeOthers(abi::Activity own);

/// Makes a thread that is running come to a poll soon.
void prod(abi::Thread& other, abi::Request request);

/// How many threads have paused, and have a core to help the leader on.
unsigned helperCount();
/// Makes each of them call this, on its collector's stack. The call may come late, or never.
void callHelpers(void (*errand)());

} // namespace world
} // namespace ingot::runtime

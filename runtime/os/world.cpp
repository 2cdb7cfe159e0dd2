#include "runtime/os/world.h"

#include "runtime/os/futex.h"
#include "runtime/os/termination.h"

#include <cerrno>
#include <csignal>
#include <sched.h>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {

uint32_t ownSystemId() {
  static constinit thread_local uint32_t id = 0;
  if (id == 0)
    id = gettid();
  return id;
}

bool forwardSignal(int signal, uint32_t systemId) {
  const int error = errno;
  const bool isSent = hasThreads() && systemId != ownSystemId() &&
                      tgkill(getpid(), static_cast<pid_t>(systemId), signal) == 0;
  errno = error;
  return isSent;
}

namespace world {
namespace {

using abi::Activity;
using abi::thread;
using abi::Thread;

/// Something that happens again and again, and that threads can sleep until.
struct Event {
  void announce() {
    ++abi::shared(count);
    if (sleepers != 0)
      wakeAll(count);
  }

  void sleepUntilAfter(uint32_t seen) {
    ++sleepers;
    sleepOn(count, seen);
    --sleepers;
  }

  uint32_t count;
  std::atomic<unsigned> sleepers;
};

struct alignas(64) {
  std::atomic<bool> isHalted;
  Event end;
  /// An end, or an errand.
  Event newsForHelpers;
  /// The threads that have paused in this halt.
  std::atomic<unsigned> paused;
  std::atomic<void (*)()> errand;
} constinit haltState{};

void awaitEndOfHalt(bool helps) {
  Event& event = helps ? haltState.newsForHelpers : haltState.end;
  for (uint32_t seen = abi::shared(event.count); haltState.isHalted;
       seen = abi::shared(event.count)) {
    if (const auto errand = haltState.errand.load(); helps && errand != nullptr)
      errand();
    if (!helps || !waitBusily([&] { return abi::peek(event.count) != seen; }))
      event.sleepUntilAfter(seen);
  }
}

bool tryToEnter() {
  abi::shared(thread.activity).store(Activity::Running);
  if (haltState.isHalted) {
    leave();
    return false;
  }
  thread.hasRun = true;
  return true;
}

bool isRunning(const Thread& other) {
  return abi::shared(other.activity).load() == Activity::Running;
}

/// Gives a thread's place in the list to another record of it.
void move(Thread& from, Thread& to) {
  to = from;
  (to.previous == nullptr ? process.firstThread : to.previous->next) = &to;
  if (to.next != nullptr)
    to.next->previous = &to;
}

[[gnu::noinline]] void runBelowSavedRegisters(void (*call)(const void*), const void* argument) {
  // On any other stack, the way there has filled this in.
  const abi::Address frame = abi::addressOf(__builtin_frame_address(0));
  if (thread.stackBounds.contains(frame))
    thread.stop = {frame, frame};
  leave();
  call(argument);
  enter();
  asm volatile(""); // The frame must outlast the call.
}

} // namespace

constinit Lock lock;

void add(Thread& added) {
  const Held held(lock);
  if (process.firstThread == nullptr) {
    process.firstThread = &added;
    return;
  }
  added.previous = process.firstThread;
  added.next = std::exchange(added.previous->next, &added);
  if (added.next != nullptr)
    added.next->previous = &added;
}

void takeOver(Thread& record) {
  const Held held(lock);
  move(record, thread);
  thread.id = ownSystemId();
  thread.activity = Activity::Running;
  thread.hasRun = true;
}

void handOver(Thread& record) {
  thread.stop = {};
  const Held held(lock);
  move(thread, record);
  record.activity = Activity::Stopped;
  thread.activity = Activity::Outside;
}

void remove(Thread& record) {
  const Held held(lock);
  record.previous->next = record.next;
  if (record.next != nullptr)
    record.next->previous = record.previous;
}

void enter() {
  if (thread.activity != Activity::Stopped)
    return;
  if (!hasThreads()) {
    thread.activity = Activity::Running;
    return;
  }
  while (!tryToEnter())
    awaitEndOfHalt(false);
}

void pause() {
  thread.takeRequest(abi::kStopRequest);
  if (!haltState.isHalted) {
    // Whoever has the lock is about to halt the world, or to let go.
    sched_yield();
    return;
  }
  const bool helps = ++haltState.paused < process.coreCount;
  leave();
  do
    awaitEndOfHalt(helps);
  while (!tryToEnter());
}

[[gnu::noinline]] void runStopped(void (*call)(const void*), const void* argument) {
  // A signal that ends the program may have come at any point, where no frame can be read.
  if (thread.activity != Activity::Running || isTerminating())
    return call(argument);
  // This frame has no map, so the collector reads all the registers that it saves.
  __builtin_unwind_init();
  runBelowSavedRegisters(call, argument);
  asm volatile("");
}

Halt::Halt() {
  if (!hasThreads())
    return;
  held_.take(lock, Wait::Stopped);
  begin();
}

Halt::Halt(UnlessBusy /*tag*/) {
  if (hasThreads() && held_.tryToTake(lock))
    begin();
}

Halt::~Halt() {
  if (before_ != Activity::Leading)
    resumeOthers(before_);
}

void Halt::begin() {
  before_ = std::exchange(thread.activity, Activity::Leading);
  if (before_ == Activity::Leading)
    return;
  haltState.paused = 0;
  haltState.isHalted = true;
  bool isAnyRunning = false;
  forEachThread([&](Thread& other) {
    if (isRunning(other)) {
      prod(other, abi::kStopRequest);
      isAnyRunning = true;
    }
  });
  if (!isAnyRunning)
    return;
  forEachThread([](Thread& other) {
    while (!waitBusily([&] { return !isRunning(other); })) {
      prod(other, abi::kStopRequest);
      nap();
    }
  });
}

void resumeOthers(Activity own) {
  thread.activity = own;
  thread.hasRun = true;
  haltState.errand = nullptr;
  haltState.isHalted = false;
  haltState.newsForHelpers.announce();
  haltState.end.announce();
}

// An allocation is a poll, since its slow path looks at the requests.
void prod(Thread& other, abi::Request request) {
  other.request(request);
  abi::shared(other.ownBuffer.limit).store(nullptr, std::memory_order_relaxed);
}

unsigned helperCount() {
  return hasThreads() ? std::min<unsigned>(haltState.paused, process.coreCount - 1) : 0;
}

void callHelpers(void (*errand)()) {
  haltState.errand = errand;
  haltState.newsForHelpers.announce();
}

} // namespace world
} // namespace ingot::runtime

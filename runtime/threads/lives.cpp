// Starting threads, and ending them.
//
// The kernel's thread is the host of the program's, as the caller of a library is: its own stack
// serves for C, and the program's frames are on another.

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/control/signals.h"
#include "runtime/control/start.h"
#include "runtime/ffi/crossing.h"
#include "runtime/gc/annex.h"
#include "runtime/gc/control.h"
#include "runtime/gc/stack.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/shapes.h"
#include "runtime/os/caught_signals.h"
#include "runtime/os/waiting.h"

#include <cerrno>
#include <csignal>
#include <memory>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

// So many threads get a stack as large as the first's. Later ones get less, or ten thousand would
// not fit in the smallest address space.
constexpr size_t kThreadsWithFullStack = 16;
constexpr size_t kLeastStack = 8 * kMegabyte;
constexpr size_t kLargestStackOfC = 8 * kMegabyte;
constexpr size_t kLeastStackOfC = kMegabyte;

/// It interrupts the wait of a thread that is to end. The kernel itself never sends it.
constexpr int kEndSignal = SIGSTKFLT;

/// What a thread is while it does not run: before its start, and at its end.
struct Life {
  abi::Thread record;
  abi::Range mapping;
};

constinit std::atomic<int64_t> lastSerial;
constinit std::atomic<size_t> livingCount;
size_t firstStackSize;

[[noreturn]] void runBody(bool isCutShort) {
  call(abi::thread.body, Value::boolean(isCutShort));
  gc::retireThread();
  if (abi::thread.argumentRoom != abi::kMinArgumentRoom)
    std::free(abi::thread.arguments);
  returnToHost();
}

[[noreturn]] void endOwnThread() {
  restartWith([] {
    const DeferredEnd forGood;
    abi::thread.takeRequest(abi::kEndRequest);
    abi::shared(abi::thread.parkedOn) = nullptr;
    runBody(true);
  });
}

void prepareForThreads() {
  firstStackSize = abi::thread.stackBounds.size();
  process.coreCount = coreCount();
  process.endThread = endOwnThread;
  admitCallbacks();
  keepShapesInPlace();
  gc::shareCollections();
  process.hasThreads = true;
}

void bury(std::unique_ptr<Life> life) {
  world::remove(life->record);
  munmap(abi::at<void>(life->mapping.begin), life->mapping.size());
  --livingCount;
}

void* hostThread(void* argument) {
  std::unique_ptr<Life> life(static_cast<Life*>(argument));
  giveThreadSignalStack(life->record.annex->signalStack);
  serveHost(life->record, {.work = [](const Request&, int64_t) { runBody(false); }});
  giveThreadSignalStack({});
  bequeathSignals(life->record);
  bury(std::move(life));
  return nullptr;
}

/// Gives an `errno`, or 0.
int startHost(Life& life) {
  const size_t stackOfC =
      std::clamp(life.record.stackBounds.size() / 4, kLeastStackOfC, kLargestStackOfC);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, gc::roundUp(stackOfC, kMegabyte));
  pthread_t host = 0;
  const int error = pthread_create(&host, &attributes, hostThread, &life);
  pthread_attr_destroy(&attributes);
  return error;
}

size_t sizeOfNextStack() {
  const size_t share = firstStackSize * kThreadsWithFullStack / (livingCount + 1);
  return std::min(std::max(share, kLeastStack), firstStackSize);
}

void interruptWaitOf(const abi::Thread& other) {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) {};
  action.sa_flags = SA_ONSTACK;
  sigaction(kEndSignal, &action, nullptr);
  if (other.id != 0)
    forwardSignal(kEndSignal, other.id);
}

} // namespace

extern "C" {

int64_t ingot_start_thread(Value function, Value state) {
  if (!ingot_may_start_threads)
    fail("only a program that itself imports a library of threads can start one through eval");
  if (!hasThreads())
    prepareForThreads();

  auto life = std::make_unique<Life>();
  life->mapping = gc::mapStack(life->record, sizeOfNextStack(), sizeof(gc::Annex));
  if (life->mapping.size() == 0)
    return -ENOMEM;
  gc::giveAnnex(life->record, *abi::at<gc::Annex>(life->record.stackBounds.end));
  const int64_t serial = life->record.serial = ++lastSerial;
  life->record.activity = abi::Activity::Stopped;
  world::add(life->record);
  life->record.body = function;
  life->record.state = state;
  ++livingCount;

  if (const int error = startHost(*life); error != 0) {
    bury(std::move(life));
    return -error;
  }
  std::ignore = life.release();
  return serial;
}

void ingot_end_thread(int64_t serial) {
  const Held held(world::lock);
  world::forEachThread([=](abi::Thread& each) {
    if (each.serial == serial) {
      world::prod(each, abi::kEndRequest);
      interruptWaitOf(each);
    }
  });
}

void ingot_yield_core() {
  waitingCall(sched_yield);
}

int64_t ingot_core_count() {
  return coreCount();
}

} // extern "C"
} // namespace ingot::runtime

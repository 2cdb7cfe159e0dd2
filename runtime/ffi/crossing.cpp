#include "runtime/ffi/crossing.h"

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/abi/program.h"
#include "runtime/control/backtrace.h"
#include "runtime/ffi/entry_points.h"
#include "runtime/gc/buffer.h"
#include "runtime/gc/layout.h"
#include "runtime/gc/stack.h"
#include "runtime/os/world.h"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {

using abi::Address;

// What switch_stacks.S shares.
extern "C" {

struct Crossing {
  Address function;
  size_t stackWords;
  /// Where the function's frames start, or 0 for it to stay on the program's stack.
  Address stackOfC;
  /// While C runs, the record of `ingot_cross_to_c` and its stack pointer. Otherwise 0.
  Address waitingFrame;
  Address waitingTop;
};
constinit thread_local Crossing ingot_crossing = {};

/// As `ingot_cross_to_c`, with the arguments and the result in memory.
void ingot_cross_with_frame(Address frame);
/// Calls `ingot_serve_c` with this frame pointer and stack pointer. 0 leaves the latter as it is.
void ingot_cross_to_program(const Request& request, Address frame, Address top);
/// Returns from the call of `ingot_cross_to_program` that has this stack pointer.
[[noreturn]] void ingot_return_to_c(Address returnPoint);

} // extern "C"

namespace {

static_assert(offsetof(ir::CFrame, floating) == 64 && offsetof(ir::CFrame, resultAddress) == 128 &&
              offsetof(ir::CFrame, record) == 304 && sizeof(ir::CFrame) == 320);

/// A call from C whose frames are still on C's stack.
struct Callback {
  /// They count up.
  int64_t number;
  /// Its frames on the program's stack are below this.
  Address base;
  /// Where the frames of the C functions that it calls start.
  Address stackOfC;
};

/// The oldest comes first.
constinit thread_local gc::Scratch<Callback> callbacks;
constinit thread_local int64_t callbackCount = 0;

/// Whether there is an entry point, or a second thread that could make one at any time.
std::atomic<bool> expectsCallbacks;
void (*answerHost)(const Request&);

/// Those of the first thread, once it expects callbacks. Any other has its host's stack for C.
abi::Range ownStackOfC;
abi::Range guardOfC;

constinit thread_local int errnoOfC = 0;

void mapStackOfC() {
  constexpr size_t kGuardSize = kMegabyte;
  const size_t size = gc::roundUp(abi::thread.stackBounds.size() / 4, 8 * kMegabyte);
  void* guard = mmap(nullptr, kGuardSize + size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (guard == MAP_FAILED || mprotect(guard, kGuardSize, PROT_NONE) != 0)
    runOutOfMemory();
  guardOfC = {abi::addressOf(guard), abi::addressOf(guard) + kGuardSize};
  ownStackOfC = {guardOfC.end, guardOfC.end + size};
}

Address currentStackOfC() {
  if (!callbacks.isEmpty())
    return callbacks.back().stackOfC;
  return abi::thread.isFirst() ? ownStackOfC.end : 0;
}

Address locateFaultInC(Address address) {
  const Address frame = std::exchange(ingot_crossing.waitingFrame, 0);
  // The collector would wait for ever for one of its own helpers.
  if (frame != 0 || gc::isInStackGuard(address))
    world::enter();
  if (guardOfC.contains(address))
    dieAt(frame, ingot_program.stackOverflow);
  return frame;
}

/// Null if its frames are gone.
const Callback* findCallback(int64_t number) {
  const Callback* found = std::ranges::lower_bound(callbacks, number, {}, &Callback::number);
  return found != callbacks.end() && found->number == number ? found : nullptr;
}

/// The program may be running, so nothing of its own can be touched.
[[noreturn]] void refuseCall() {
  dprintf(STDERR_FILENO,
          "%s: error: C has called the program from a thread that C started, from a signal "
          "handler, or before it was ready\n",
          program_invocation_name);
  _exit(kRunTimeErrorStatus);
}

/// C's handlers for `exit` run where the program has called that.
bool isInExitHandler() {
  return process.skipsExitHandlers &&
         abi::thread.stackBounds.contains(abi::addressOf(__builtin_frame_address(0)));
}

} // namespace

void admitCallbacks() {
  if (expectsCallbacks.exchange(true) || answerHost != nullptr)
    return;
  mapStackOfC();
  process.locateFaultInC = locateFaultInC;
}

void admitHost(void (*answer)(const Request&)) {
  answerHost = answer;
}

void serveHost(abi::Thread& record, const Request& request) {
  world::takeOver(record);
  ingot_cross_to_program(request, 0, abi::thread.stackBounds.end);
  world::handOver(record);
}

void returnToHost() {
  const Address returnPoint = callbacks[0].stackOfC;
  callbacks.truncate(0);
  ingot_return_to_c(returnPoint);
}

extern "C" {

void ingot_prepare_call_of_c(Address function, size_t stackWords) {
  const Address here = abi::addressOf(__builtin_frame_address(0));
  while (!callbacks.isEmpty() && callbacks.back().base <= here)
    callbacks.pop();
  ingot_crossing = {function, stackWords, currentStackOfC(), 0, 0};
  abi::thread.stop.registers = abi::Stop::Registers::OnStack;
  errno = errnoOfC;
}

/// For `ingot_cross_to_c`, still on C's stack.
void ingot_return_from_c() {
  world::enter();
  ingot_crossing.waitingFrame = 0;
}

void ingot_finish_call_of_c() {
  errnoOfC = errno;
  // Another thread may have taken the turn, and C have written more since.
  if (hasThreads())
    abi::ingot_share_streams();
}

void ingot_call_with_frame(uint64_t function, uint64_t frame, int64_t stackWords) {
  ingot_prepare_call_of_c(function, stackWords);
  ingot_cross_with_frame(frame);
  ingot_finish_call_of_c();
}

int64_t ingot_errno_of_c() {
  return errnoOfC;
}

void ingot_set_errno_of_c(int64_t number) {
  errnoOfC = static_cast<int>(number);
}

bool ingot_is_awaited_by_c(int64_t number) {
  return findCallback(number) != nullptr;
}

/// For `ingot_enter_from_c`, on C's stack.
void ingot_answer_c(Address entryPoint, ir::CFrame* frame) {
  const Request request = {callEntryPoint, entryPoint, frame};
  if (abi::thread.activity == abi::Activity::Outside)
    return answerHost != nullptr ? answerHost(request) : refuseCall();

  const Address waitingFrame = ingot_crossing.waitingFrame;
  const Address waitingTop = ingot_crossing.waitingTop;
  if (waitingFrame == 0 ? !isInExitHandler() : !expectsCallbacks)
    refuseCall();
  if (waitingFrame == 0)
    return ingot_cross_to_program(request, 0, 0);

  world::enter();
  ingot_crossing.waitingFrame = 0;
  ingot_cross_to_program(request, waitingFrame, waitingTop);
  ingot_crossing.waitingTop = waitingTop;
  ingot_crossing.waitingFrame = waitingFrame;
  abi::thread.stop = {waitingFrame, waitingTop};
  world::leave();
}

/// For `ingot_cross_to_program`. It gives back `returnPoint`, which is that function's stack
/// pointer.
Address ingot_serve_c(const Request& request, Address returnPoint, Address base) {
  errnoOfC = errno;
  const int64_t number = ++callbackCount;
  const bool hasSwitched = base != returnPoint;
  callbacks.push({number, base, hasSwitched ? returnPoint : currentStackOfC()});

  request.work(request, number);

  abi::ingot_share_streams();
  const Callback* callback = findCallback(number);
  if (callback == nullptr)
    fail("cannot return to C, which no longer waits for this call");
  callbacks.truncate(callback - callbacks.begin());
  errno = errnoOfC;
  return returnPoint;
}

} // extern "C"
} // namespace ingot::runtime

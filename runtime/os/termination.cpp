#include "runtime/os/termination.h"

#include "runtime/os/c_streams.h"
#include "runtime/os/descriptors.h"
#include "runtime/os/process.h"
#include "runtime/os/stream.h"
#include "runtime/os/world.h"

#include <atomic>
#include <csignal>
#include <ucontext.h>
#include <unistd.h>

namespace ingot::runtime {
namespace {

using SignalHandler = void (*)(int, siginfo_t*, void*);

constinit thread_local volatile std::sig_atomic_t isPostponedHere = 0;
/// The kernel's number for the thread whose wait is limited.
constinit std::atomic<uint32_t> limitedThread;

/// With no SA_RESTART, so that the signal interrupts a system call.
void installHandler(int signal, SignalHandler handler) {
  struct sigaction action{};
  action.sa_sigaction = handler;
  action.sa_flags = SA_ONSTACK | SA_SIGINFO;
  sigaction(signal, &action, nullptr);
}

void blockAllSignalsBut(int signal) {
  sigset_t blocked;
  sigfillset(&blocked);
  sigdelset(&blocked, signal);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
}

/// If a `write` has just succeeded, its bytes: the registers still hold its arguments.
const void* bytesJustWritten(const void* context) {
  const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#ifdef __x86_64__
  const int64_t result = machine.gregs[REG_RAX];
  const uintptr_t bytes = machine.gregs[REG_RSI];
#else
  const auto result = static_cast<int64_t>(machine.regs[0]);
  const uintptr_t bytes = machine.regs[1];
#endif
  return result > 0 ? reinterpret_cast<const void*>(bytes) : nullptr;
}

/// Unlike SIG_IGN, it interrupts a system call, and other programs do not inherit it.
void doNothing(int /*signal*/, siginfo_t* /*information*/, void* /*context*/) {}

void interruptLimitedWait(int signal, siginfo_t* /*information*/, void* /*context*/) {
  forwardSignal(signal, limitedThread);
}

/// It returns only if some thread has begun this already.
void terminateBy(int signal) {
  uint32_t nobody = 0;
  if (!process.terminatingThread.compare_exchange_strong(nobody, ownSystemId()))
    return;
  blockAllSignalsBut(SIGALRM);
  OutputStream::deliverAll();
  if (!process.isCOutputSent) {
    limitNextWait();
    takeOutputFromC();
  }
  if (process.beforeTermination != nullptr)
    process.beforeTermination();

  // The kernel gives process 1 no default actions.
  if (getpid() != 1) {
    std::signal(signal, SIG_DFL);
    blockAllSignalsBut(signal);
    std::raise(signal);
  }
  _exit(kFirstSignalStatus + signal);
}

void onRequestToEnd(int signal, siginfo_t* /*information*/, void* context) {
  if (process.requestedSignal == 0)
    process.isCOutputSent = bytesJustWritten(context) == startOfCOutput();
  requestTermination(signal);
}

/// A stream of ours deals with the failure of its write. C's would go on writing to nobody.
void onClosedPipe(int signal, siginfo_t* information, void* context) {
  // With no event to wait for, a descriptor is ready only if it is broken.
  if (isPostponedHere == 0 && waitPlainly(STDOUT_FILENO, 0, 0))
    onRequestToEnd(signal, information, context);
}

} // namespace

void handleTermination() {
  // An overflow of the stack abandons frames.
  isPostponedHere = 0;
  for (const int request : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU}) {
    struct sigaction inherited{};
    if (sigaction(request, nullptr, &inherited) == 0 && inherited.sa_handler == SIG_DFL)
      installHandler(request, onRequestToEnd);
  }
  installHandler(SIGPIPE, onClosedPipe);
  installHandler(SIGXFSZ, doNothing);
}

void requestTermination(int signal) {
  int none = 0;
  if (!process.requestedSignal.compare_exchange_strong(none, signal))
    return;
  if (isPostponedHere == 0)
    return terminateBy(signal);
  // A write may be just about to start, and to wait for ever.
  limitNextWait();
}

bool isTerminating() {
  return process.terminatingThread != 0 && process.terminatingThread == ownSystemId();
}

void limitNextWait() {
  limitedThread = ownSystemId();
  installHandler(SIGALRM, interruptLimitedWait);
  alarm(1);
}

PostponedTermination::PostponedTermination() {
  isPostponedHere = 1;
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

PostponedTermination::~PostponedTermination() {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  isPostponedHere = 0;
  if (process.requestedSignal != 0)
    terminateBy(process.requestedSignal);
}

} // namespace ingot::runtime

#include "runtime/os/caught_signals.h"

#include "runtime/abi/primitives.h"
#include "runtime/os/process.h"
#include "runtime/os/waiting.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <csignal>
#include <optional>

namespace ingot::runtime {
namespace {

/// Those that have been caught and not taken. The lowest bit is signal 1.
constinit std::atomic<uint64_t> caughtSignals;
constinit std::atomic<bool> areSignalsHeld;
/// For each signal that is being caught, what it did before.
constinit std::array<std::optional<struct sigaction>, NSIG> formerActions;

uint64_t bitOfSignal(int64_t signal) {
  return uint64_t{1} << (signal - 1);
}

/// It clears the flag first, so that a signal which comes meanwhile is not lost.
void updateDue() {
  process.isSignalDue = 0;
  if (areSignalsHeld || caughtSignals == 0)
    return;
  process.isSignalDue = 1;
  if (process.onSignalDue != nullptr)
    process.onSignalDue();
}

void noteSignal(int signal) {
  caughtSignals |= bitOfSignal(signal);
  updateDue();
}

/// The others report faults, to which a handler could only return.
bool isCatchable(int64_t signal) {
  constexpr std::array kFaults = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
  return signal > 0 && signal < NSIG && std::ranges::count(kFaults, signal) == 0;
}

timespec timeLeftUntil(int64_t deadline) {
  constexpr int64_t kSecond = 1'000'000'000;
  const int64_t left = std::max<int64_t>(deadline - abi::ingot_steady_nanoseconds(), 0);
  return {.tv_sec = left / kSecond, .tv_nsec = left % kSecond};
}

} // namespace

bool hasPassed(int64_t deadline) {
  return deadline != kNoDeadline && abi::ingot_steady_nanoseconds() >= deadline;
}

// Signals are blocked from the test until the wait begins, or one could slip in between.
bool pollUnlessSignalled(std::span<pollfd> requests, int64_t deadline) {
  sigset_t all;
  sigfillset(&all);
  while (process.isSignalDue == 0) {
    sigset_t usual;
    sigprocmask(SIG_BLOCK, &all, &usual);
    const timespec left = timeLeftUntil(deadline);
    const timespec* timeout = deadline == kNoDeadline ? nullptr : &left;
    const auto wait = [&] { return ppoll(requests.data(), requests.size(), timeout, &usual); };
    const int count = process.isSignalDue == 0 ? waitingCall(wait) : 0;
    sigprocmask(SIG_SETMASK, &usual, nullptr);
    if (count >= 0)
      return count > 0;
    if (caughtSignals == 0 && process.afterInterruptedWait != nullptr)
      process.afterInterruptedWait();
  }
  return false;
}

extern "C" {

int64_t ingot_catch_signal(int64_t number, bool isCaught) {
  if (!isCatchable(number))
    return EINVAL;
  const int signal = static_cast<int>(number);
  std::optional<struct sigaction>& former = formerActions[signal];
  if (!isCaught) {
    if (former)
      sigaction(signal, &*former, nullptr);
    former.reset();
    caughtSignals &= ~bitOfSignal(signal);
    updateDue();
    return 0;
  }

  struct sigaction action{};
  action.sa_handler = noteSignal;
  action.sa_flags = SA_ONSTACK | SA_RESTART;
  struct sigaction replaced{};
  if (sigaction(signal, &action, &replaced) != 0)
    return errno;
  if (!former)
    former = replaced;
  return 0;
}

int64_t ingot_send_signal(int64_t target, int64_t signal) {
  return kill(static_cast<pid_t>(target), static_cast<int>(signal)) == 0 ? 0 : errno;
}

int64_t ingot_take_signal() {
  const uint64_t caught = caughtSignals;
  if (caught == 0)
    return 0;
  static int last = 0;
  const int signal = last = ((last + std::countr_zero(std::rotr(caught, last))) % 64) + 1;
  caughtSignals &= ~bitOfSignal(signal);
  updateDue();
  return signal;
}

bool ingot_hold_signals(bool areHeld) {
  const bool wereHeld = areSignalsHeld.exchange(areHeld);
  updateDue();
  return wereHeld;
}

} // extern "C"
} // namespace ingot::runtime

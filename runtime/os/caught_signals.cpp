#include "runtime/os/caught_signals.h"

#include "runtime/abi/primitives.h"
#include "runtime/os/waiting.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <csignal>
#include <optional>
#include <utility>

namespace ingot::runtime {
namespace {

/// For each signal that is being caught, the kernel's number for its owner.
constinit std::array<std::atomic<uint32_t>, NSIG> signalOwners{};
/// For each signal that is being caught, what it did before.
constinit std::array<std::optional<struct sigaction>, NSIG> formerActions;

uint64_t bitOfSignal(int64_t signal) {
  return uint64_t{1} << (signal - 1);
}

void tellIfDue() {
  if (isSignalDue() && process.onSignalDue != nullptr)
    process.onSignalDue();
}

void noteSignal(int signal) {
  if (forwardSignal(signal, signalOwners[signal]))
    return;
  process.caughtSignals |= bitOfSignal(signal);
  tellIfDue();
  // The kernel would go on with a wait for a word that has not changed.
  if (uint32_t* word = abi::thread.parkedOn)
    abi::shared(*word).store(kWoken);
}

/// It holds the lock of the world.
void giveSignal(int signal, abi::Thread& owner) {
  world::forEachThread(
      [=](abi::Thread& each) { abi::shared(each.ownedSignals) &= ~bitOfSignal(signal); });
  abi::shared(owner.ownedSignals) |= bitOfSignal(signal);
  signalOwners[signal] = owner.id;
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

void bequeathSignals(const abi::Thread& record) {
  const Held held(world::lock);
  for (int signal = 1; signal < NSIG; ++signal) {
    if ((record.ownedSignals & bitOfSignal(signal)) == 0)
      continue;
    giveSignal(signal, *process.firstThread);
    if ((process.caughtSignals.fetch_and(~bitOfSignal(signal)) & bitOfSignal(signal)) != 0)
      noteSignal(signal);
  }
}

// Signals are blocked from the test until the wait begins, or one could slip in between.
bool pollUnlessSignalled(std::span<pollfd> requests, int64_t deadline) {
  sigset_t all;
  sigfillset(&all);
  while (!isSignalDue() && !isEndPutOff()) {
    sigset_t usual;
    sigprocmask(SIG_BLOCK, &all, &usual);
    const timespec left = timeLeftUntil(deadline);
    const timespec* timeout = deadline == kNoDeadline ? nullptr : &left;
    const auto wait = [&] { return ppoll(requests.data(), requests.size(), timeout, &usual); };
    const int count = isSignalDue() ? 0 : waitingCall(wait);
    sigprocmask(SIG_SETMASK, &usual, nullptr);
    if (count >= 0)
      return count > 0;
    if (process.caughtSignals == 0 && process.afterInterruptedWait != nullptr)
      process.afterInterruptedWait();
  }
  return false;
}

extern "C" {

int64_t ingot_catch_signal(int64_t number, bool isCaught) {
  if (!isCatchable(number))
    return EINVAL;
  const int signal = static_cast<int>(number);
  const Held held(world::lock);
  std::optional<struct sigaction>& former = formerActions[signal];
  if (!isCaught) {
    if (former)
      sigaction(signal, &*former, nullptr);
    former.reset();
    process.caughtSignals &= ~bitOfSignal(signal);
    return 0;
  }

  giveSignal(signal, abi::thread);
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
  const uint64_t caught = process.caughtSignals & abi::thread.ownedSignals;
  if (caught == 0)
    return 0;
  static constinit thread_local int last = 0;
  const int signal = last = ((last + std::countr_zero(std::rotr(caught, last))) % 64) + 1;
  process.caughtSignals &= ~bitOfSignal(signal);
  tellIfDue();
  return signal;
}

bool ingot_hold_signals(bool areHeld) {
  const bool wereHeld = std::exchange(abi::thread.areSignalsHeld, areHeld);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  tellIfDue();
  return wereHeld;
}

} // extern "C"
} // namespace ingot::runtime

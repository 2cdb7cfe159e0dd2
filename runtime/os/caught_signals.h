// Signals that the program handles itself.
//
// The handler that the kernel calls only notes the signal. That is then *due*, unless signals are
// being held, and the program takes it at its next safe point. No primitive calls the program: one
// that would wait returns early, and the library goes through a safe point and tries again.
//
// A signal is *owned* by the thread that last asked to catch it, and is due for no other.
#pragma once

#include "runtime/abi/thread.h"
#include "runtime/os/futex.h"
#include "runtime/os/process.h"

#include <cstdint>
#include <poll.h>
#include <span>

namespace ingot::runtime {

inline bool isSignalDue() {
  const uint64_t caught = process.caughtSignals.load(std::memory_order_relaxed);
  return caught != 0 && (caught & abi::peek(abi::thread.ownedSignals)) != 0 &&
         !abi::thread.areSignalsHeld;
}

/// Leaves the signals of a thread that has ended to the first.
void bequeathSignals(const abi::Thread& record);

/// Gives whether a descriptor became ready before the deadline, before a signal was due, and
/// before the thread had a request to end that it has put off.
bool pollUnlessSignalled(std::span<pollfd> requests, int64_t deadline);

} // namespace ingot::runtime

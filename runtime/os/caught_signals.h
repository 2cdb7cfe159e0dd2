// Signals that the program handles itself.
//
// The handler that the kernel calls only notes the signal. That is then *due*, unless signals are
// being held, and the program takes it at its next safe point. No primitive calls the program: one
// that would wait returns early, and the library goes through a safe point and tries again.
#pragma once

#include <cstdint>
#include <poll.h>
#include <span>

namespace ingot::runtime {

/// A deadline is in the nanoseconds of the steady clock.
inline constexpr int64_t kNoDeadline = -1;

bool hasPassed(int64_t deadline);

/// Gives whether a descriptor became ready before the deadline, and before a signal was due.
bool pollUnlessSignalled(std::span<pollfd> requests, int64_t deadline);

} // namespace ingot::runtime

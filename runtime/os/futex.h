// Waiting for another thread to change a word.
#pragma once

#include <cstdint>

namespace ingot::runtime {

/// A deadline is in the nanoseconds of the steady clock.
inline constexpr int64_t kNoDeadline = -1;

bool hasPassed(int64_t deadline);

/// Sleeps if the word has this value. It may also return for a signal, or for no reason.
void sleepOn(const uint32_t& word, uint32_t value, int64_t deadline = kNoDeadline);
void wakeOne(const uint32_t& word);
void wakeAll(const uint32_t& word);

/// The values of the word in the Park primitive.
enum Parking : uint8_t { kAwake, kWoken, kAsleep };

/// Tells the processor that a loop is only waiting.
inline void relax() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#else
  asm volatile("isb");
#endif
}

/// Gives whether the condition came to hold within a few microseconds, which is less than it takes
/// to sleep and to be woken.
bool spinUntil(auto condition) {
  constexpr int kTries = 100;
  for (int tries = 0; tries < kTries; ++tries) {
    if (condition())
      return true;
    relax();
  }
  return false;
}

/// Gives the core to any thread that wants it, and says whether the wait that started then has been
/// a long one. 0 stands for a wait that starts now.
bool yieldInWait(int64_t& start);

/// As `spinUntil`, for about as long as most collections take.
bool waitBusily(auto condition) {
  for (int64_t start = 0; !spinUntil(condition);) {
    if (yieldInWait(start))
      return false;
  }
  return true;
}

void nap();

/// For a condition that no thread announces.
void awaitCondition(auto condition) {
  while (!waitBusily(condition))
    nap();
}

/// How many cores the process may use.
unsigned coreCount();

} // namespace ingot::runtime

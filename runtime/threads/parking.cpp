// What the libraries build mutexes, conditions and channels from.

#include "runtime/abi/primitives.h"
#include "runtime/os/caught_signals.h"
#include "runtime/os/stream.h"
#include "runtime/os/waiting.h"

namespace ingot::runtime {
namespace {

using abi::Value;

/// The object stays in place while a frame holds this.
template <typename T>
T& contentsOf(Value bytevector) {
  static_assert(sizeof(T) == 4);
  return *reinterpret_cast<T*>(bytevector.as<abi::Bytevector>()->items());
}

void unpark(uint32_t& word) {
  if (abi::shared(word).exchange(kWoken) == kAsleep)
    wakeOne(word);
}

// Whoever rouses a thread first says so, and then looks for its word.
void sleepUnlessWoken(uint32_t& word, int64_t deadline) {
  standardOutput.flushBeforeWaiting();
  abi::shared(abi::thread.parkedOn) = &word;
  uint32_t awake = kAwake;
  if (!abi::shared(abi::thread.isRoused).exchange(false) && !isSignalDue() &&
      abi::shared(word).compare_exchange_strong(awake, kAsleep))
    waitingCall([&] { sleepOn(word, kAsleep, deadline); });
  abi::shared(abi::thread.parkedOn) = nullptr;
  if (process.afterInterruptedWait != nullptr)
    process.afterInterruptedWait();
}

} // namespace

extern "C" {

// After a full stack or heap, the thread may come to a latch that it has never let go.
void ingot_latch(Value latch) {
  if (Lock& lock = contentsOf<Lock>(latch); !lock.tryToAcquire() && !lock.isMine())
    lock.acquire(Wait::Stopped);
  ++endDeferrals;
}

void ingot_unlatch(Value latch) {
  contentsOf<Lock>(latch).release();
  --endDeferrals;
}

void ingot_park(Value parker, int64_t deadline) {
  auto& word = contentsOf<uint32_t>(parker);
  if (!spinUntil([&] { return abi::peek(word) == kWoken; }))
    sleepUnlessWoken(word, deadline);
  abi::shared(word).exchange(kAwake);
}

void ingot_unpark(Value parker) {
  unpark(contentsOf<uint32_t>(parker));
}

void ingot_rouse_all() {
  const Held held(world::lock);
  world::forEachThread([](abi::Thread& each) {
    abi::shared(each.isRoused) = true;
    if (uint32_t* word = abi::shared(each.parkedOn))
      unpark(*word);
  });
}

} // extern "C"
} // namespace ingot::runtime

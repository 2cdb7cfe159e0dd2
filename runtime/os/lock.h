// The runtime's locks. Until a program has started a thread, none is ever taken.
//
// A failure abandons the frames of a builtin, and with them its `Held`s. So those form a list, and
// whatever leaves frames without returning calls `releaseAllLocks` first.
#pragma once

#include "runtime/abi/thread.h"
#include "runtime/os/process.h"

namespace ingot::runtime {

inline bool hasThreads() {
  return ingot_may_start_threads && process.hasThreads;
}

/// What a thread does while it waits for a lock.
enum class Wait : uint8_t {
  /// The collector may run meanwhile, as it may at an allocation.
  Stopped,
  /// The same, and the thread may be ended, as it may in a system call.
  Endable,
  /// For a lock whose holder never allocates or waits otherwise. A collection finds it free.
  Running,
};

/// It starts as zeros, and always passes for a part of a fixnum, so it may be in the heap.
class Lock {
public:
  /// The thread must not hold it.
  void acquire(Wait wait);
  bool tryToAcquire();
  /// For a handler of a signal. Gives whether the thread has it, now or from before.
  bool seize(int64_t deadline);
  void release();

  bool isMine() const { return (abi::peek(word_) & ~kIsWanted) == ownToken(); }
  static uint32_t ownToken() { return abi::thread.id * 2 * kIsWanted; }

private:
  static constexpr uint32_t kIsWanted = 1U << abi::kTagBits;

  /// Takes it, or else gives the value to sleep on.
  uint32_t acquireOrWant();

  /// The holder's token, or 0.
  uint32_t word_ = 0;
};

/// A lock for what mostly one thread uses, or what is mostly read. After many such uses in a row it
/// *favours* that thread, or all readers, who may then do without it for any work that neither
/// allocates nor waits. Whoever ends the favour waits until every thread has come to a poll.
class FavouringLock {
public:
  enum class Use : uint8_t { Read, Write };

  Lock& plain() { return lock_; }
  bool isMine() const { return lock_.isMine(); }

  /// The answer holds until the next poll, so the optimiser may keep it for that long.
  bool favoursMe() const { return favoured_ == Lock::ownToken(); }
  bool favoursReading() const {
    const uint32_t favoured = abi::shared(favoured_).load(std::memory_order_acquire);
    return favoured == kReaders || favoured == Lock::ownToken();
  }

  // These two are for its holder.

  void noteUse(Use use);
  void neverFavour() { favoured_ = kNobodyEver; }

private:
  static constexpr uint32_t kNobody = 0;
  static constexpr uint32_t kNobodyEver = 1;
  static constexpr uint32_t kReaders = 2;

  Lock lock_;
  uint32_t favoured_ = kNobody;
  uint32_t lastUser_ = 0;
  uint16_t usesInARow_ = 0;
  uint16_t readsInARow_ = 0;
};

/// Holds a lock until the end of its scope, unless the thread holds it already.
class Held {
public:
  Held() = default;
  explicit Held(Lock& lock, Wait wait = Wait::Stopped) {
    if (hasThreads()) [[unlikely]]
      take(lock, wait);
  }
  explicit Held(FavouringLock& lock, FavouringLock::Use use = FavouringLock::Use::Write) {
    if (hasThreads()) [[unlikely]]
      take(lock, use);
  }
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held() {
    if (lock_ != nullptr) [[unlikely]]
      release();
  }

  // For one that holds nothing yet.

  void take(Lock& lock, Wait wait);
  void take(FavouringLock& lock, FavouringLock::Use use);
  /// Gives false if another thread has it.
  bool tryToTake(Lock& lock);
  /// The same. It may still wait for a favour to end.
  bool tryToTake(FavouringLock& lock);

  /// The lock then stays taken until the process ends.
  void keepForGood();

private:
  friend void releaseAllLocks();

  void note(Lock& lock);
  void release();

  Lock* lock_ = nullptr;
  Held* outer_ = nullptr;
};

bool holdsAnyLock();
void releaseAllLocks();

/// For a call of the program by a builtin that holds locks. They stay, whatever fails in that call.
class LocksSetAside {
public:
  LocksSetAside();
  LocksSetAside(const LocksSetAside&) = delete;
  LocksSetAside& operator=(const LocksSetAside&) = delete;
  ~LocksSetAside();

private:
  Held* newest_;
};

} // namespace ingot::runtime

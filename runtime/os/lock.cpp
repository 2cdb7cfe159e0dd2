#include "runtime/os/lock.h"

#include "runtime/os/futex.h"
#include "runtime/os/waiting.h"

#include <utility>

namespace ingot::runtime {
namespace {

/// So many uses take longer than it does to end a favour.
constexpr uint16_t kUsesForFavour = 2048;

constinit thread_local Held* newestHeld = nullptr;

/// A thread that C has started comes here through `exit` or `fork`.
void identifyOutsider() {
  if (abi::thread.id == 0) [[unlikely]]
    abi::thread.id = ownSystemId();
}

} // namespace

constinit thread_local unsigned endDeferrals = 0;

// The algorithm is the third in Drepper's "Futexes Are Tricky".

bool Lock::tryToAcquire() {
  uint32_t free = 0;
  return abi::shared(word_).compare_exchange_strong(free, ownToken(), std::memory_order_acquire);
}

uint32_t Lock::acquireOrWant() {
  uint32_t seen = abi::peek(word_);
  while (!abi::shared(word_).compare_exchange_weak(
      seen, (seen == 0 ? ownToken() : seen) | kIsWanted, std::memory_order_acquire)) {
  }
  return seen == 0 ? 0 : seen | kIsWanted;
}

void Lock::acquire(Wait wait) {
  if (spinUntil([this] { return abi::peek(word_) == 0 && tryToAcquire(); }))
    return;
  while (const uint32_t seen = acquireOrWant()) {
    const auto sleep = [&] { sleepOn(word_, seen); };
    if (wait == Wait::Running)
      sleep();
    else if (wait == Wait::Endable)
      waitingCall(sleep);
    else
      world::whileStopped(sleep);
  }
}

bool Lock::seize(int64_t deadline) {
  identifyOutsider();
  if (isMine())
    return true;
  while (const uint32_t seen = acquireOrWant()) {
    if (hasPassed(deadline))
      return false;
    sleepOn(word_, seen, deadline);
  }
  return true;
}

void Lock::release() {
  if ((abi::shared(word_).exchange(0, std::memory_order_release) & kIsWanted) != 0)
    wakeOne(word_);
}

void FavouringLock::noteUse(Use use) {
  if (favoured_ == kNobodyEver || favoursMe() || (favoured_ == kReaders && use == Use::Read))
    return;
  if (favoured_ != kNobody) {
    abi::shared(favoured_).store(kNobody);
    usesInARow_ = readsInARow_ = 0;
    const world::Halt everyoneHasNoticed;
  }

  const uint32_t token = Lock::ownToken();
  usesInARow_ = std::exchange(lastUser_, token) == token ? usesInARow_ + 1 : 1;
  readsInARow_ = use == Use::Read ? readsInARow_ + 1 : 0;
  if (readsInARow_ == kUsesForFavour)
    abi::shared(favoured_).store(kReaders, std::memory_order_release);
  else if (usesInARow_ == kUsesForFavour)
    abi::shared(favoured_).store(token, std::memory_order_relaxed);
}

void Held::note(Lock& lock) {
  lock_ = &lock;
  outer_ = std::exchange(newestHeld, this);
}

void Held::take(Lock& lock, Wait wait) {
  if (tryToTake(lock))
    return;
  lock.acquire(wait);
  note(lock);
}

void Held::take(FavouringLock& lock, FavouringLock::Use use) {
  take(lock.plain(), Wait::Endable);
  if (lock_ != nullptr)
    lock.noteUse(use);
}

bool Held::tryToTake(Lock& lock) {
  identifyOutsider();
  if (lock.isMine())
    return true;
  if (!lock.tryToAcquire())
    return false;
  note(lock);
  return true;
}

bool Held::tryToTake(FavouringLock& lock) {
  if (!tryToTake(lock.plain()))
    return false;
  if (lock_ != nullptr)
    lock.noteUse(FavouringLock::Use::Write);
  return true;
}

void Held::keepForGood() {
  if (std::exchange(lock_, nullptr) != nullptr)
    newestHeld = outer_;
}

void Held::release() {
  newestHeld = outer_;
  std::exchange(lock_, nullptr)->release();
}

bool holdsAnyLock() {
  return newestHeld != nullptr;
}

void releaseAllLocks() {
  if (abi::thread.activity == abi::Activity::Leading)
    world::resumeOthers(abi::Activity::Running);
  while (newestHeld != nullptr)
    newestHeld->release();
}

LocksSetAside::LocksSetAside() : newest_(std::exchange(newestHeld, nullptr)) {}

LocksSetAside::~LocksSetAside() {
  newestHeld = newest_;
}

} // namespace ingot::runtime

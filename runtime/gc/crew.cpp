// Tracing on several cores, by the threads that have paused for the collection.
//
// The leader gathers the roots into a pool, from which all take. One whose own work has grown gives
// half of it back when another is idle. A mark is set atomically. To move objects, a thread claims
// their whole block, since most of what it reaches next will be there too.

#include "runtime/gc/control.h"
#include "runtime/gc/scan_loop.h"
#include "runtime/os/futex.h"
#include "runtime/os/world.h"

#include <sched.h>

namespace ingot::gc {
namespace {

namespace world = runtime::world;

constexpr size_t kMostHelpers = 64;
/// The most roots that are taken from the pool at once.
constexpr size_t kLargestShare = 64;
/// After so many objects, a thread looks whether another needs its block or its work.
constexpr unsigned kObjectsPerLook = 512;

struct WorkPool {
  runtime::Lock lock;
  Buffer<Range> slots;
  Buffer<Errand> errands;
  Buffer<Address> unusualObjects;
  /// The helpers' workers that are free, and how many there are in all.
  Buffer<Worker*> spareWorkers;
  size_t workerCount = 0;

  // These are changed under the lock, and watched without it.

  alignas(kCacheLineSize) std::atomic<bool> hasWork = false;
  std::atomic<unsigned> busyCount = 0;
  /// Those that are busy, or waiting for work.
  std::atomic<unsigned> presentCount = 0;
};

constinit WorkPool pool;
constinit std::array<Worker, kMostHelpers> helpers;
/// The leader's, until it drains.
constinit Buffer<Range> gatheredSlots;

constinit thread_local Worker* ownWorker = nullptr;
constinit thread_local unsigned objectsUntilLook = 0;

struct PoolTurn : runtime::Held {
  PoolTurn() : Held(pool.lock, runtime::Wait::Running) {}
};

/// Moves the first items of one buffer to the end of another.
template <typename T>
void transfer(Buffer<T>& from, size_t count, Buffer<T>& to) {
  for (const T item : from.from(0).first(count))
    to.push(item);
  std::ranges::copy(from.from(count), from.begin());
  from.truncate(from.size() - count);
}

struct Together {
  static Worker& self() { return *ownWorker; }
  static bool mark(Address object) { return !Marks::test(object) && Marks::claim(object); }

  static void moveSourceTo(Place block) {
    if (block != self().lastSource)
      changeClaim(block);
  }

  static void countLive(Block& block, size_t size) {
    abi::shared(block.liveBytes).fetch_add(size, std::memory_order_relaxed);
  }

  static void noteProgress() {
    if (objectsUntilLook-- == 0) [[unlikely]]
      look();
  }

private:
  static std::atomic_ref<bool> claimOn(Place block) {
    return abi::shared(blockOf(static_cast<Address>(block)).isClaimed);
  }

  // It has no claim while it waits for one.
  [[gnu::noinline]] static void changeClaim(Place block) {
    if (const Place last = std::exchange(self().lastSource, block); last != Place::Nowhere)
      claimOn(last).store(false, std::memory_order_release);
    const auto claims = [=] { return !claimOn(block).load() && !claimOn(block).exchange(true); };
    while (block != Place::Nowhere && !runtime::spinUntil(claims))
      sched_yield();
  }

  // The oldest work tends to lead to the most.
  [[gnu::noinline]] static void look() {
    objectsUntilLook = kObjectsPerLook;
    changeClaim(Place::Nowhere);
    Worker& own = self();
    if (pool.hasWork || pool.busyCount == pool.presentCount ||
        (own.workList.isEmpty() && own.errands.isEmpty()))
      return;
    const PoolTurn turn;
    transfer(own.workList, (own.workList.size() + 1) / 2, pool.errands);
    transfer(own.errands, (own.errands.size() + 1) / 2, pool.errands);
    pool.hasWork = true;
  }
};

size_t shareOfPool(size_t size) {
  return std::min((size + pool.presentCount) / (pool.presentCount + 1), kLargestShare);
}

/// Does some of the pool's work, if there is any left.
void workFromPool() {
  std::array<Range, kLargestShare> slots;
  size_t slotCount = 0;
  {
    const PoolTurn turn;
    if (!pool.hasWork)
      return;
    for (size_t left = shareOfPool(pool.slots.size()); left != 0; --left)
      slots[slotCount++] = pool.slots.pop();
    for (size_t left = shareOfPool(pool.errands.size()); left != 0; --left)
      ownWorker->errands.push(pool.errands.pop());
    ++pool.busyCount;
    pool.hasWork = !pool.slots.isEmpty() || !pool.errands.isEmpty();
  }

  objectsUntilLook = kObjectsPerLook;
  for (const Range each : std::span(slots).first(slotCount))
    Scanner<Together>::scanFrom(kNothing, each, kErrandBatch);
  Scanner<Together>::drain();
  Together::moveSourceTo(Place::Nowhere);

  const PoolTurn turn;
  transfer(ownWorker->unusualObjects, ownWorker->unusualObjects.size(), pool.unusualObjects);
  --pool.busyCount;
}

bool isAllDone() {
  const PoolTurn turn;
  return !pool.hasWork && pool.busyCount == 0;
}

void workUntilAllIsDone() {
  ++pool.presentCount;
  do {
    runtime::awaitCondition([] { return pool.hasWork || pool.busyCount == 0; });
    workFromPool();
  } while (!isAllDone());
  --pool.presentCount;
}

void help() {
  {
    const PoolTurn turn;
    if (pool.spareWorkers.isEmpty() && pool.workerCount == kMostHelpers)
      return;
    ownWorker =
        pool.spareWorkers.isEmpty() ? &helpers[pool.workerCount++] : pool.spareWorkers.pop();
  }
  workUntilAllIsDone();
  const PoolTurn turn;
  pool.spareWorkers.push(ownWorker);
}

class PausedThreads final : public Crew {
public:
  bool isAtHand() override { return world::helperCount() != 0; }

  void add(Range slots) override {
    for (Address piece = slots.begin; piece < slots.end; piece += kLongestScan)
      gatheredSlots.push({piece, std::min(piece + kLongestScan, slots.end)});
  }

  void drain() override {
    if (gatheredSlots.isEmpty() && leader.workList.isEmpty())
      return;
    ownWorker = &leader;
    leader.lastSource = Place::Nowhere;
    {
      const PoolTurn turn;
      std::swap(gatheredSlots, pool.slots);
      transfer(leader.workList, leader.workList.size(), pool.errands);
      pool.hasWork = true;
    }
    world::callHelpers(help);
    workUntilAllIsDone();
    transfer(pool.unusualObjects, pool.unusualObjects.size(), leader.unusualObjects);
  }

  size_t finish(bool isFull) override {
    size_t size = 0;
    for (Worker& helper : std::span(helpers).first(abi::peek(pool.workerCount)))
      size += helper.survivors.finish(isFull);
    return size;
  }
};

} // namespace

void shareCollections() {
  static constinit PausedThreads pausedThreads;
  crew = &pausedThreads;
}

} // namespace ingot::gc

#include "runtime/gc/scanner.h"

#include "runtime/gc/scan_loop.h"

namespace ingot::gc {

constinit Worker leader;
constinit Crew* crew = nullptr;

namespace {

struct Alone {
  static Worker& self() { return leader; }

  static bool mark(Address object) {
    if (Marks::test(object))
      return false;
    Marks::set(object);
    return true;
  }

  static void moveSourceTo(Place block) { leader.lastSource = block; }
  static void countLive(Block& block, size_t size) { block.liveBytes += size; }
  static void noteProgress() {}
};

bool isShared;

} // namespace

void startScanning() {
  leader.lastSource = Place::Nowhere;
  isShared = crew != nullptr && crew->isAtHand();
}

size_t finishScanning(bool isFull) {
  return leader.survivors.finish(isFull) + (isShared ? crew->finish(isFull) : 0);
}

void markInPlace(Address object) {
  Marks::set(object);
  leader.workList.push(
      Value::pointer(at<void>(object), isPairAt(object) ? Tag::Pair : Tag::Object));
}

void visitRoot(Value& slot) {
  if (!isCollected(slot))
    return;
  if (const Value found = Scanner<Alone>::reach(slot); found != kNothing)
    leader.workList.push(found);
}

void traceSlots(Range slots) {
  if (isShared)
    crew->add(slots);
  else
    Scanner<Alone>::scanFrom(kNothing, slots, kErrandBatch);
}

void drain() {
  if (isShared)
    crew->drain();
  else
    Scanner<Alone>::drain();
}

} // namespace ingot::gc

// Guardians (Dybvig, Bruggeman and Eby, "Guardians in a Generation-Based Garbage Collector").
//
// Which guarded objects are dead is settled once in a collection, when nothing more can be reached.
// Then each queue that is alive gets the representatives of its dead objects. That may bring other
// queues back to life, which get theirs in turn.

#include "runtime/abi/primitives.h"
#include "runtime/gc/conditional_roots.h"
#include "runtime/gc/space.h"
#include "runtime/objects/calls.h"

#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

class Guardians final : public gc::ConditionalRoots {
public:
  void add(Value queue, Value object, Value link) {
    const gc::HeapTurn turn;
    enlist(Rank::Guardians);
    wards_.push({queue, object, link, false});
  }

  /// Gives a list of their representatives.
  Value removeWardsOf(Value queue) {
    const gc::HeapTurn turn;
    Value list = abi::kEmptyList;
    size_t kept = 0;
    for (const Ward ward : wards_) {
      if (ward.queue == queue)
        gc::store(ward.link.as<abi::Pair>()->cdr, std::exchange(list, ward.link));
      else
        wards_[kept++] = ward;
    }
    wards_.truncate(kept);
    traced_ = 0;
    return list;
  }

  void start(bool isFull) override {
    isSettled_ = false;
    traced_ = firstTraced_ = isFull ? 0 : traced_;
  }

  bool trace(Visit visit) override {
    if (!std::exchange(isSettled_, true)) {
      for (Ward& ward : wards_.from(traced_))
        ward.isDead = !isReached(ward.object);
    }
    // A queue that this call comes to has not been scanned, and so must wait for the next.
    const std::span waiting = wards_.from(traced_);
    const auto rest =
        std::ranges::partition(waiting, [](const Ward& ward) { return isReached(ward.queue); });
    for (Ward& ward : std::span(waiting.begin(), rest.begin())) {
      visit(ward.queue);
      visit(ward.link);
      if (ward.isDead)
        ward.link.as<abi::Pair>()->cdr = std::exchange(ward.queue.as<abi::Pair>()->car, ward.link);
      else
        visit(ward.object);
      ++traced_;
    }
    return rest.size() < waiting.size();
  }

  void finish() override {
    wards_.truncate(traced_);
    traced_ -= std::ranges::remove_if(wards_.from(firstTraced_), &Ward::isDead).size();
    wards_.truncate(traced_);
  }

private:
  struct Ward {
    Value queue;
    Value object;
    /// A pair of the representative, ready to go into the queue's list.
    Value link;
    bool isDead;
  };

  gc::Buffer<Ward> wards_;
  /// The wards before this one hold only objects that are old, or that have been visited.
  size_t traced_ = 0;
  /// Where this collection started.
  size_t firstTraced_ = 0;
  bool isSettled_ = false;
};

constinit Guardians guardians;

} // namespace

extern "C" {

void ingot_guard_object(Value queue, Value object, Value representative) {
  guardians.add(queue, object, prepend(representative, abi::kEmptyList));
}

Value ingot_take_guarded(Value queue) {
  const gc::HeapTurn turn;
  Value& list = queue.as<abi::Pair>()->car;
  if (list == abi::kEmptyList)
    return abi::kFalse;
  const abi::Pair first = *list.as<abi::Pair>();
  gc::store(list, first.cdr);
  return first.car;
}

Value ingot_stop_guarding(Value queue) {
  return guardians.removeWardsOf(queue);
}

} // extern "C"
} // namespace ingot::runtime

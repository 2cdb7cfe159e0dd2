// Weak pairs and ephemeron pairs. As in Chez Scheme, both are pairs like any other to a program.
//
// Each has a *shadow*: a table of one ephemeron, which is empty between collections. A full
// collection starts by moving what the pair holds weakly into the shadow, and the shadow into its
// car. The tracer then needs to know nothing more, and afterwards what has survived is moved back.

#include "runtime/abi/primitives.h"
#include "runtime/gc/conditional_roots.h"
#include "runtime/gc/weak_table.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/shapes.h"

#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

/// It never moves.
struct Shadow {
  static constexpr abi::Tag kTag = abi::Tag::Object;
  static constexpr abi::Header kHeader = abi::Header::sized(
      Kind::Internal, abi::Format::Ephemerons, sizeof(abi::Ephemeron) / abi::kWordSize);
  abi::Header header;
  /// Its spare word says whether the pair is an ephemeron.
  abi::Ephemeron entry;

  bool takesCdr() const { return entry.spare == Value::fixnum(1); }
};

class WeakPairs final : public gc::ConditionalRoots {
public:
  void add(Value pair, Value shadow) {
    const Held turn = shadows_.takeTurn();
    enlist(Rank::WeakPairs);
    broken_ = abi::ingot_broken_pointer();
    shadows_.add(pair, shadow.bits);
  }

  /// Null for any other value.
  const Shadow* shadowOf(Value pair) const {
    const Held turn = shadows_.takeTurn();
    const auto* found = shadows_.find(pair.bits, [](const auto& /*entry*/) { return true; });
    return found != nullptr ? Value{found->word}.as<Shadow>() : nullptr;
  }

  void start(bool isFull) override {
    isFull_ = isFull;
    if (!isFull)
      return;
    for (const gc::WeakTable::Entry& weak : shadows_.entries()) {
      abi::Pair& pair = *weak.object.as<abi::Pair>();
      Shadow& shadow = *Value{weak.word}.as<Shadow>();
      shadow.entry.key = std::exchange(pair.car, Value{weak.word});
      if (shadow.takesCdr())
        shadow.entry.value = std::exchange(pair.cdr, abi::kAbsent);
    }
  }

  bool trace(Visit /*visit*/) override { return false; }

  void finish() override {
    if (!isFull_)
      return;
    for (const gc::WeakTable::Entry& weak : shadows_.entries()) {
      if (const gc::Address survivor = gc::survivorOf(weak.object.address()); survivor != 0)
        restore(*gc::at<abi::Pair>(survivor));
    }
  }

private:
  void restore(abi::Pair& pair) const {
    Shadow& shadow = *pair.car.as<Shadow>();
    const bool isBroken = shadow.entry.key == abi::kAbsent;
    pair.car = isBroken ? broken_ : shadow.entry.key;
    if (shadow.takesCdr())
      pair.cdr = isBroken ? broken_ : shadow.entry.value;
    shadow.entry.key = shadow.entry.value = abi::kAbsent;
  }

  /// Each entry's word is the shadow of its pair.
  gc::WeakTable shadows_{gc::WeakTable::Key::Object};
  Value broken_ = {};
  bool isFull_ = false;
};

constinit WeakPairs weakPairs;

} // namespace

extern "C" {

Value ingot_weak_pair_new(Value car, Value cdr, bool isEphemeron) {
  const Value pair = prepend(car, cdr);
  auto* shadow = gc::allocate<Shadow>(Shadow::kHeader);
  shadow->entry = {abi::kAbsent, abi::kAbsent, Value::fixnum(isEphemeron ? 1 : 0)};
  weakPairs.add(pair, gc::fix(valueOf(shadow)));
  return pair;
}

bool ingot_is_weak_pair(Value value, bool isEphemeron) {
  const Shadow* shadow = weakPairs.shadowOf(value);
  return shadow != nullptr && shadow->takesCdr() == isEphemeron;
}

Value ingot_broken_pointer() {
  static const auto kObject = abi::Header::shaped(Kind::Record, addShape("#!bwp"), 0);
  return Value::pointer(&kObject, abi::Tag::Object);
}

void ingot_keep_until_here(Value /*value*/) {}

} // extern "C"
} // namespace ingot::runtime

// A full collection traces through the frontend's holders. It does not know all that points to
// them, so it subtracts the pointers that it does know from each count of owners, as CPython's
// cycle collector does. What has owners left is a root. The rest is alive only if the trace comes
// to it.
#include "runtime/eval/kept_values.h"

#include "runtime/gc/conditional_roots.h"
#include "runtime/gc/space.h"

#include <utility>
#include <vector>

namespace ingot::eval {
namespace {

using abi::Value;

/// The least that holders grow between the collections that they cause.
constexpr size_t kLeastGrowthOfHolders = 4 * gc::kMegabyte;

class FrontendRoots final : public gc::ConditionalRoots {
public:
  uint32_t add(Value value) {
    enlist(Rank::Frontend);
    if (unusedSlots_.empty()) {
      unusedSlots_.push_back(slots_.size());
      slots_.emplace_back();
    }
    const uint32_t slot = unusedSlots_.back();
    unusedSlots_.pop_back();
    slots_[slot] = value;
    dueSlots_.push_back(slot);
    return slot + kFirstKeptIndex;
  }

  Value valueAt(uint32_t index) const { return slots_[index - kFirstKeptIndex]; }

  void remove(uint32_t index) {
    slots_[index - kFirstKeptIndex] = abi::kAbsent;
    unusedSlots_.push_back(index - kFirstKeptIndex);
  }

  void attach(Value object, std::shared_ptr<Holder> holder) {
    enlist(Rank::Frontend);
    attachments_.push_back({object, std::move(holder)});
  }

  bool haveHoldersGrown() const {
    const size_t allowance =
        std::max({kLeastGrowthOfHolders, survivingWeight_, gc::space::oldSize() / 2});
    return Holder::totalWeight() > survivingWeight_ + allowance;
  }

  /// To a minor collection, each value that has been kept since the last is a root.
  void start(bool isFull) override {
    isFull_ = isFull;
    if (!isFull)
      return;
    tracedAttachments_ = 0;
    isHolderReached_.assign(Holder::all().size(), false);
    isSlotReached_.assign(slots_.size(), false);
    dueSlots_.clear();
    reachRoots();
  }

  bool trace(Visit visit) override {
    for (size_t index = tracedAttachments_; index < attachments_.size(); ++index) {
      if (!isReached(attachments_[index].object))
        continue;
      visit(attachments_[index].object);
      if (isFull_)
        reach(*attachments_[index].holder);
      std::swap(attachments_[index], attachments_[tracedAttachments_++]);
    }
    traceHolders();

    const bool hasVisited = !dueSlots_.empty();
    for (const uint32_t slot : dueSlots_)
      visit(slots_[slot]);
    dueSlots_.clear();
    return hasVisited;
  }

  void finish() override {
    if (isFull_)
      freeUnreached();
    attachments_.resize(tracedAttachments_);
    if (isFull_)
      survivingWeight_ = Holder::totalWeight();
  }

private:
  struct Attachment {
    Value object;
    std::shared_ptr<Holder> holder;
  };

  void reachRoots() {
    struct Owners {
      int64_t known = 0;
      int64_t all = 0;
    };
    std::vector<Owners> ownersOfSlots(slots_.size());
    std::vector<int64_t> knownOwners(Holder::all().size());
    const Holder::Visitor count = {.holder = [&](Holder& held) { ++knownOwners[held.position()]; },
                                   .value =
                                       [&](const Kept& held) {
                                         Owners& owners = ownersOfSlots[*held - kFirstKeptIndex];
                                         owners = {owners.known + 1, held.use_count()};
                                       }};
    for (const Holder* holder : Holder::all())
      holder->forEachHeld(count);
    for (const Attachment& attachment : attachments_)
      count.holder(*attachment.holder);

    for (Holder* holder : Holder::all()) {
      const int64_t known = knownOwners[holder->position()];
      if (known == 0 || holder->weak_from_this().use_count() > known)
        reach(*holder);
    }
    for (uint32_t slot = 0; slot < slots_.size(); ++slot) {
      if (const auto [known, all] = ownersOfSlots[slot]; known == 0 || all > known)
        reachSlot(slot);
    }
  }

  void reach(Holder& holder) {
    if (!isHolderReached_[holder.position()])
      dueHolders_.push_back(&holder);
    isHolderReached_[holder.position()] = true;
  }

  void reachSlot(uint32_t slot) {
    if (!isSlotReached_[slot])
      dueSlots_.push_back(slot);
    isSlotReached_[slot] = true;
  }

  void traceHolders() {
    const Holder::Visitor follow = {
        .holder = [this](Holder& held) { reach(held); },
        .value = [this](const Kept& held) { reachSlot(*held - kFirstKeptIndex); }};
    while (!dueHolders_.empty()) {
      const Holder* holder = dueHolders_.back();
      dueHolders_.pop_back();
      holder->forEachHeld(follow);
    }
  }

  /// All of them let go before any is destroyed, so a long chain needs no deep stack.
  void freeUnreached() {
    std::vector<std::shared_ptr<Holder>> dead;
    for (Holder* holder : Holder::all()) {
      if (!isHolderReached_[holder->position()])
        dead.push_back(holder->shared_from_this());
    }
    for (const std::shared_ptr<Holder>& holder : dead)
      holder->letGo();
  }

  std::vector<Value> slots_;
  std::vector<uint32_t> unusedSlots_;
  std::vector<Attachment> attachments_;
  /// The objects of those before this one are old, or have been visited.
  size_t tracedAttachments_ = 0;
  size_t survivingWeight_ = 0;

  bool isFull_ = false;
  std::vector<bool> isHolderReached_;
  std::vector<bool> isSlotReached_;
  std::vector<const Holder*> dueHolders_;
  std::vector<uint32_t> dueSlots_;
};

[[clang::no_destroy]] constinit FrontendRoots frontendRoots;

} // namespace

Kept keep(Value value) {
  const auto release = [](const uint32_t* index) {
    frontendRoots.remove(*index);
    delete index;
  };
  return {new uint32_t(frontendRoots.add(value)), release};
}

Value keptValue(uint32_t index) {
  return frontendRoots.valueAt(index);
}

void attach(Value object, std::shared_ptr<Holder> holder) {
  frontendRoots.attach(object, std::move(holder));
}

bool haveHoldersGrown() {
  return frontendRoots.haveHoldersGrown();
}

} // namespace ingot::eval

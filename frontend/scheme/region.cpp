#include "frontend/scheme/region.h"

#include <algorithm>
#include <cassert>

namespace ingot::scheme {
namespace {

/// In words. Most regions of a session are small, so chunks only grow to this size.
constexpr size_t kFullChunkSize = 512;
constexpr size_t kChunkGrowth = 4;

/// Repeats are taken out whenever the list is full, and it grows unless that frees half of it.
template <typename T>
void addToSet(std::vector<T>& set, T item) {
  if (set.size() == set.capacity()) {
    std::ranges::sort(set);
    set.erase(std::ranges::unique(set).begin(), set.end());
    set.reserve(2 * set.size());
  }
  set.push_back(std::move(item));
}

} // namespace

Region::~Region() {
  for (const auto [object, destroy] : destructions_)
    destroy(object);
}

void Region::keep(Region& other) {
  if (&other != this && (regions_.empty() || regions_.back().get() != &other))
    addToSet(regions_, other.shared_from_this());
}

void Region::keepObject(std::shared_ptr<const void> object) {
  addToSet(objects_, std::move(object));
}

Kept Region::keepValue(Kept value) {
  assert(value.use_count() > 0);
  return {std::shared_ptr<void>(), values_.emplace_back(std::move(value)).get()};
}

Kept Region::dropValue(const Kept& borrowed) {
  std::swap(*std::ranges::find(values_.rbegin(), values_.rend(), borrowed), values_.back());
  Kept value = std::move(values_.back());
  values_.pop_back();
  return value;
}

void Region::forEachHeld(const Visitor& visit) const {
  for (const std::shared_ptr<Holder>& other : regions_)
    visit.holder(*other);
  std::ranges::for_each(values_, std::ref(visit.value));
}

void* Region::allocate(size_t size) {
  const size_t words = (size + sizeof(void*) - 1) / sizeof(void*);
  if (words > room_) {
    const size_t grown = chunks_.empty() ? 0 : kChunkGrowth * chunks_.back().size();
    room_ = std::max(words, std::min(grown, kFullChunkSize));
    chunks_.emplace_back(room_);
    weigh(static_cast<std::ptrdiff_t>(room_ * sizeof(void*)));
  }
  room_ -= words;
  return chunks_.back().data() + room_;
}

} // namespace ingot::scheme

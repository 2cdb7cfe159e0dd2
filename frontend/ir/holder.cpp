#include "frontend/ir/holder.h"

#include <vector>

namespace ingot {
namespace {

/// About what an empty one takes, with its lists.
constexpr std::ptrdiff_t kLeastWeight = 256;

[[clang::no_destroy]] constinit std::vector<Holder*> allHolders;
size_t weightOfAll = 0;

} // namespace

Holder::Holder() : position_(allHolders.size()) {
  allHolders.push_back(this);
  weigh(kLeastWeight);
}

Holder::~Holder() {
  weightOfAll -= weight_;
  allHolders[position_] = allHolders.back();
  allHolders[position_]->position_ = position_;
  allHolders.pop_back();
}

void Holder::weigh(std::ptrdiff_t bytes) {
  weight_ += bytes;
  weightOfAll += bytes;
}

size_t Holder::totalWeight() {
  return weightOfAll;
}

std::span<Holder* const> Holder::all() {
  return allHolders;
}

} // namespace ingot

#include "frontend/ir/type.h"

#include "frontend/support/small_vector.h"

#include <algorithm>
#include <iterator>
#include <memory>

namespace ingot::ir {
namespace {

using OriginBuffer = SmallVector<Origin, 16>;

/// Sharing a list that already holds the other keeps most joins free of allocation.
OriginList unionOf(const OriginList& left, const OriginList& right) {
  if (right.isEmpty() || left.isCopyOf(right) || std::ranges::includes(left.items(), right.items()))
    return left;
  if (std::ranges::includes(right.items(), left.items()))
    return right;
  OriginBuffer both;
  std::ranges::set_union(left.items(), right.items(), std::back_inserter(both));
  return OriginList(both);
}

OriginList originsThat(const OriginList& origins, auto satisfy) {
  if (std::ranges::all_of(origins.items(), satisfy))
    return origins;
  OriginBuffer kept;
  std::ranges::copy_if(origins.items(), std::back_inserter(kept), satisfy);
  return OriginList(kept);
}

} // namespace

OriginList::OriginList(std::span<const Origin> origins) {
  if (origins.empty())
    return;
  KindSet kinds;
  for (Origin origin : origins)
    kinds = kinds | origin.kind;
  shared_ = new (operator new(sizeof(Shared) + origins.size_bytes()))
      Shared{.owners = 1, .size = static_cast<uint32_t>(origins.size()), .kinds = kinds};
  std::uninitialized_copy(origins.begin(), origins.end(), shared_->items());
}

void OriginList::release() {
  if (shared_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1)
    operator delete(shared_);
}

Type::Type(Origin origin) : origins_(std::span(&origin, 1)) {}

Type::Type(KindSet whole, Range range, OriginList origins)
    : whole_(range.low > range.high ? whole - Kind::Fixnum : whole), origins_(std::move(origins)) {
  if (whole_.contains(Kind::Fixnum))
    range_ = range;
}

const Type& Type::word() {
  [[clang::no_destroy]] static const Type kWord = Type(Range{0, kMaxFixnum}) | kWordBignums;
  return kWord;
}

bool Type::admits(Origin origin) const {
  return whole_.contains(origin.kind) || std::ranges::binary_search(origins(), origin);
}

bool Type::contains(const Type& other) const {
  if (!whole_.contains(other.whole_))
    return false;
  if (other.whole_.contains(Kind::Fixnum) &&
      (other.range_.low < range_.low || other.range_.high > range_.high))
    return false;
  return origins_.isCopyOf(other.origins_) || whole_.contains(other.origins_.kinds()) ||
         std::ranges::all_of(other.origins(), [&](Origin origin) { return admits(origin); });
}

Type Type::operator|(const Type& other) const {
  Range both = whole_.contains(Kind::Fixnum) ? range_ : other.range_;
  if (other.whole_.contains(Kind::Fixnum))
    both = {std::min(both.low, other.range_.low), std::max(both.high, other.range_.high)};
  return {whole_ | other.whole_, both, unionOf(origins_, other.origins_)};
}

Type Type::operator&(const Type& other) const {
  const Range overlap = {std::max(range_.low, other.range_.low),
                         std::min(range_.high, other.range_.high)};
  if (origins_.isCopyOf(other.origins_))
    return {whole_ & other.whole_, overlap, origins_};
  return {whole_ & other.whole_, overlap,
          unionOf(originsThat(origins_, [&](Origin origin) { return other.admits(origin); }),
                  originsThat(other.origins_, [&](Origin origin) { return admits(origin); }))};
}

Type Type::operator-(const Type& other) const {
  Range rest = range_;
  if (other.mayBe(Kind::Fixnum) && other.range_.low <= rest.low)
    rest.low = std::max(rest.low, other.range_.high + 1);
  else if (other.mayBe(Kind::Fixnum) && other.range_.high >= rest.high)
    rest.high = std::min(rest.high, other.range_.low - 1);
  return {whole_ - (other.whole_ - Kind::Fixnum), rest,
          originsThat(origins_, [&](Origin origin) { return !other.admits(origin); })};
}

bool Type::operator==(const Type& other) const {
  return whole_ == other.whole_ && range_ == other.range_ &&
         (origins_.isCopyOf(other.origins_) || std::ranges::equal(origins(), other.origins()));
}

Type Type::withRange(Range range) const {
  return {whole_, range, origins_};
}

Type Type::withoutOrigins(KindSet kinds) const {
  const KindSet lost = origins_.kinds() & kinds;
  if (lost.isEmpty())
    return *this;
  return {whole_ | lost, range_,
          originsThat(origins_, [&](Origin origin) { return !kinds.contains(origin.kind); })};
}

} // namespace ingot::ir

// A type is a set of run-time values: some kinds, refined by a range for fixnums and by origins for
// objects. `nil | function @f | function @g` is nil, or a closure of one of those two functions.
#pragma once

#include "frontend/ir/kind.h"

#include <atomic>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace ingot::ir {

/// How a value is held in a register or a field.
enum class Representation : uint8_t {
  Tagged, ///< The runtime's universal word.
  Int,    ///< A fixnum, as an i64.
  Float,  ///< A double.
  Bool,   ///< An i1.
  Word,   ///< The low 64 bits of an integer, which are all there is of a `Type::word`.
  Either, ///< A double if the value is a float, and otherwise its tagged word.
};

/// The kinds of the values that a representation can hold.
constexpr KindSet kindsHeldAs(Representation representation) {
  constexpr std::array<KindSet, 6> kHeld = {KindSet::all(), Kind::Fixnum, Kind::Float,
                                            kBooleans,      kIntegers,    KindSet::all()};
  return kHeld[static_cast<size_t>(representation)];
}

/// Where an object comes from. `index` is that of its function (functions and methods), its static
/// class (classes), its layout (instances, records, cells and tuples) or, within type inference
/// only, the instruction that allocates it (the other kinds).
struct Origin {
  Kind kind;
  uint32_t index;

  auto operator<=>(const Origin&) const = default;
};

/// In place of origins, the positive bignums have two sizes: below 2^64, and from there on.
inline constexpr Origin kWordBignums = {Kind::Bignum, 0};
inline constexpr Origin kHugeBignums = {Kind::Bignum, 1};

/// The integers from `low` to `high`, both included.
struct Range {
  int64_t low = kMinFixnum;
  int64_t high = kMaxFixnum;

  bool operator==(const Range&) const = default;
};

/// Origins in ascending order. Copies share them.
class OriginList {
public:
  OriginList() = default;
  explicit OriginList(std::span<const Origin> origins);
  OriginList(const OriginList& other) : shared_(other.shared_) {
    if (shared_)
      shared_->owners.fetch_add(1, std::memory_order_relaxed);
  }
  OriginList(OriginList&& other) noexcept : shared_(std::exchange(other.shared_, nullptr)) {}
  OriginList& operator=(OriginList other) noexcept {
    std::swap(shared_, other.shared_);
    return *this;
  }
  ~OriginList() {
    if (shared_)
      release();
  }

  bool isEmpty() const { return shared_ == nullptr; }
  bool isCopyOf(const OriginList& other) const { return shared_ == other.shared_; }
  KindSet kinds() const { return shared_ ? shared_->kinds : KindSet(); }
  std::span<const Origin> items() const {
    return shared_ ? std::span(shared_->items(), shared_->size) : std::span<Origin>();
  }

private:
  /// The origins follow it in memory.
  struct Shared {
    Origin* items() { return reinterpret_cast<Origin*>(this + 1); }

    std::atomic<uint32_t> owners;
    uint32_t size;
    KindSet kinds;
  };

  void release();

  Shared* shared_ = nullptr;
};

class Type {
public:
  /// The type with no values: that of a computation that never finishes.
  Type() = default;
  /// Every value of these kinds.
  Type(KindSet kinds) : whole_(kinds) {}
  Type(Kind kind) : Type(KindSet(kind)) {}
  Type(Origin origin);
  Type(Range range) {
    if (range.low <= range.high) {
      whole_ = Kind::Fixnum;
      range_ = range;
    }
  }

  static Type any() { return KindSet::all(); }
  static Type anyBut(KindSet kinds) { return KindSet::all() - kinds; }
  /// The integers from 0 to 2^64 - 1.
  static const Type& word();

  KindSet kinds() const { return whole_ | origins_.kinds(); }
  /// The kinds whose values may have any origin, beside those that `origins` lists.
  KindSet wholeKinds() const { return whole_; }
  /// In ascending order.
  std::span<const Origin> origins() const { return origins_.items(); }
  /// Of the fixnums, if there are any.
  Range range() const { return range_; }

  bool isNone() const { return whole_.isEmpty() && origins_.isEmpty(); }
  bool mayBe(KindSet kinds) const { return this->kinds().intersects(kinds); }
  /// Whether there are values, all of them of these kinds.
  bool is(KindSet kinds) const { return !isNone() && kinds.contains(this->kinds()); }
  bool isWord() const { return is(kIntegers) && word().contains(*this); }
  /// Whether they are words, and not all fixnums.
  bool needsWord() const { return mayBe(Kind::Bignum) && isWord(); }
  std::optional<Origin> soleOrigin() const {
    if (whole_.isEmpty() && origins().size() == 1)
      return origins().front();
    return std::nullopt;
  }
  bool contains(const Type& other) const;

  /// Keeps the origins of both sides, even where the other has the whole kind.
  Type operator|(const Type& other) const;
  Type operator&(const Type& other) const;
  /// Removes what it can: a whole kind stays whole when some of its origins are taken away.
  Type operator-(const Type& other) const;
  bool operator==(const Type& other) const;

  Type withRange(Range range) const;
  /// Makes these kinds whole, where they occur.
  Type withoutOrigins(KindSet kinds) const;

private:
  Type(KindSet whole, Range range, OriginList origins);
  bool admits(Origin origin) const;

  KindSet whole_;
  Range range_;
  OriginList origins_;
};

} // namespace ingot::ir

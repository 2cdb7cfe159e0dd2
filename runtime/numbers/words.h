// Integers from 0 to 2^64 - 1, which need no help from GMP.
#pragma once

#include "runtime/gc/heap.h"
#include "runtime/numbers/integer.h"

namespace ingot::runtime {

inline constexpr int64_t kWordBits = 64;

/// Takes any value.
inline bool isWord(abi::Value value) {
  if (value.isFixnum())
    return value.asFixnum() >= 0;
  return abi::isObject(value, Kind::Bignum) && value.as<Bignum>()->signedSize == 1;
}

/// Of any integer, in two's complement.
inline uint64_t lowBitsOf(abi::Value integer) {
  if (integer.isFixnum())
    return integer.asFixnum();
  const uint64_t lowest = integer.as<Bignum>()->limbs()[0];
  return integer.as<Bignum>()->signedSize < 0 ? -lowest : lowest;
}

inline abi::Value makeUnsignedInteger(uint64_t word) {
  if (word <= kMaxFixnum)
    return abi::Value::fixnum(static_cast<int64_t>(word));
  auto* bignum = gc::allocate<Bignum>(Bignum::headerFor(1));
  bignum->signedSize = 1;
  bignum->limbs()[0] = word;
  return abi::Value::pointer(bignum, Bignum::kTag);
}

/// For an integer that is not a word.
[[clang::preserve_most]] uint64_t findResidue(abi::Value integer, uint64_t divisor);

/// As WordResidue.
inline uint64_t residueOf(abi::Value integer, uint64_t divisor) {
  return isWord(integer) ? lowBitsOf(integer) : findResidue(integer, divisor);
}

/// The general case of ProductModulo and ProductRemainder.
[[clang::preserve_most]] abi::Value divideProduct(abi::Value left, abi::Value right,
                                                  abi::Value addend, abi::Value divisor,
                                                  bool floors);

} // namespace ingot::runtime

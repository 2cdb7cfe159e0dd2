#include "runtime/numbers/words.h"

#include "runtime/numbers/arithmetic.h"

namespace ingot::runtime {

using abi::Value;

uint64_t findResidue(Value integer, uint64_t divisor) {
  if (integer.isFixnum())
    return divisor - (static_cast<uint64_t>(-integer.asFixnum()) % divisor);
  return lowBitsOf(moduloSlowly(integer, makeUnsignedInteger(divisor)));
}

Value divideProduct(Value left, Value right, Value addend, Value divisor, bool floors) {
  if (isWord(divisor) && divisor != kZero &&
      (floors || (isWord(left) && isWord(right) && isWord(addend)))) {
    const uint64_t modulus = lowBitsOf(divisor);
    const __uint128_t product = __uint128_t{residueOf(left, modulus)} * residueOf(right, modulus);
    return makeUnsignedInteger(
        static_cast<uint64_t>((product + residueOf(addend, modulus)) % modulus));
  }
  const Value sum = addIntegers(multiplyIntegers(left, right), addend);
  return floors ? moduloSlowly(sum, divisor) : remainderSlowly(sum, divisor);
}

} // namespace ingot::runtime

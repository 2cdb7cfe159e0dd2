// Sums and products cancel common factors before they multiply, which keeps the numbers small
// (Knuth, The Art of Computer Programming, section 4.5.1).
#include "runtime/numbers/rational.h"

#include "runtime/gc/heap.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ingot::runtime {

using abi::Value;

namespace {

constexpr int kPrecision = std::numeric_limits<double>::digits;
/// The smallest float is two to this power.
constexpr int kLeastExponent = std::numeric_limits<double>::min_exponent - kPrecision;

Value cancel(Value integer, Value factor) {
  return factor == kOne ? integer : divideIntegers(integer, factor).quotient;
}

Value addOrSubtract(Value left, Value right, Value (*combine)(Value, Value)) {
  Value shared = greatestCommonDivisor(denominatorOf(left), denominatorOf(right));
  Value leftOnly = cancel(denominatorOf(left), shared);
  Value rightOnly = cancel(denominatorOf(right), shared);
  Value numerator = combine(multiplyIntegers(numeratorOf(left), rightOnly),
                            multiplyIntegers(numeratorOf(right), leftOnly));
  Value common = greatestCommonDivisor(numerator, shared);
  return makeRatio(cancel(numerator, common),
                   multiplyIntegers(leftOnly, cancel(denominatorOf(right), common)));
}

/// Multiplies by a fraction in lowest terms.
Value scale(Value rational, Value numerator, Value denominator) {
  Value first = greatestCommonDivisor(numeratorOf(rational), denominator);
  Value second = greatestCommonDivisor(numerator, denominatorOf(rational));
  return makeRatio(
      multiplyIntegers(cancel(numeratorOf(rational), first), cancel(numerator, second)),
      multiplyIntegers(cancel(denominatorOf(rational), second), cancel(denominator, first)));
}

/// The float nearest to `significand * 2^exponent`, where the significand has more bits than a
/// float. It rounds once, even if the result is subnormal.
double roundToFloat(uint64_t significand, int64_t exponent) {
  int64_t width = std::bit_width(significand);
  int64_t dropped = std::max(width - kPrecision, kLeastExponent - exponent);
  if (dropped > width)
    return 0;
  uint64_t kept = significand >> dropped;
  uint64_t rest = significand - (kept << dropped);
  uint64_t half = uint64_t{1} << (dropped - 1);
  if (rest > half || (rest == half && kept % 2 == 1))
    ++kept;
  return std::scalbln(static_cast<double>(kept), exponent + dropped);
}

} // namespace

Value makeRatio(Value numerator, Value denominator) {
  if (signOfInteger(denominator) < 0) {
    numerator = negateInteger(numerator);
    denominator = negateInteger(denominator);
  }
  if (denominator == kOne)
    return numerator;
  auto* ratio = gc::allocate<Ratio>(Ratio::kHeader);
  ratio->numerator = numerator;
  ratio->denominator = denominator;
  return Value::pointer(ratio, Ratio::kTag);
}

int compareRationals(Value left, Value right) {
  if (isInteger(left) && isInteger(right))
    return compareIntegers(left, right);
  return compareIntegers(multiplyIntegers(numeratorOf(left), denominatorOf(right)),
                         multiplyIntegers(numeratorOf(right), denominatorOf(left)));
}

Value addRationals(Value left, Value right) {
  if (isInteger(left) && isInteger(right))
    return addIntegers(left, right);
  return addOrSubtract(left, right, addIntegers);
}

Value subtractRationals(Value left, Value right) {
  if (isInteger(left) && isInteger(right))
    return subtractIntegers(left, right);
  return addOrSubtract(left, right, subtractIntegers);
}

Value multiplyRationals(Value left, Value right) {
  if (isInteger(left) && isInteger(right))
    return multiplyIntegers(left, right);
  return scale(left, numeratorOf(right), denominatorOf(right));
}

Value divideRationals(Value dividend, Value divisor) {
  return scale(dividend, denominatorOf(divisor), numeratorOf(divisor));
}

double quotientToFloat(Value numerator, Value denominator) {
  if (numerator == kZero)
    return 0;
  if (std::max(bitLength(numerator), bitLength(denominator)) <= kPrecision)
    return integerToFloat(numerator) / integerToFloat(denominator);

  // The scaled quotient is a fixnum with a few bits to spare. The last records any remainder.
  int64_t exponent = bitLength(numerator) - bitLength(denominator) - (kPrecision + 3);
  auto [quotient, remainder] = exponent < 0
                                   ? divideIntegers(shiftLeft(numerator, -exponent), denominator)
                                   : divideIntegers(numerator, shiftLeft(denominator, exponent));
  uint64_t significand = std::abs(quotient.asFixnum()) | (remainder == kZero ? 0 : 1);
  return signOfInteger(numerator) * roundToFloat(significand, exponent);
}

double rationalToFloat(Value rational) {
  if (isInteger(rational))
    return integerToFloat(rational);
  const auto isSmall = [](Value part) {
    return part.isFixnum() && std::abs(part.asFixnum()) <= kLargestSafeInteger;
  };
  const Value numerator = numeratorOf(rational);
  const Value denominator = denominatorOf(rational);
  if (isSmall(numerator) && isSmall(denominator))
    return static_cast<double>(numerator.asFixnum()) / static_cast<double>(denominator.asFixnum());
  return quotientToFloat(numerator, denominator);
}

Value floatToRational(double number) {
  if (std::abs(number) < -static_cast<double>(kMinFixnum) && std::trunc(number) == number)
    return Value::fixnum(static_cast<int64_t>(number));
  int exponent = 0;
  auto significand = static_cast<int64_t>(std::ldexp(std::frexp(number, &exponent), kPrecision));
  int zeros = std::countr_zero(static_cast<uint64_t>(significand));
  Value odd = Value::fixnum(significand >> zeros);
  exponent += zeros - kPrecision;
  return exponent >= 0 ? shiftLeft(odd, exponent) : makeRatio(odd, shiftLeft(kOne, -exponent));
}

} // namespace ingot::runtime

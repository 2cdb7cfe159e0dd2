// Checks the operands of generic arithmetic, and passes them to the lowest level of the tower that
// holds both.
#include "runtime/numbers/arithmetic.h"

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/numbers/complex.h"
#include "runtime/numbers/extremes.h"

#include <cmath>
#include <compare>
#include <functional>
#include <type_traits>

namespace ingot::runtime {

using abi::Value;

namespace {

enum class Level : uint8_t { Rational, Float, Complex };

/// Fails with the message unless both operands are of the allowed kinds.
[[gnu::always_inline]] inline Level levelOf(Value left, Value right, KindSet allowed,
                                            std::string_view message) {
  KindSet kinds = {abi::kindOf(left), abi::kindOf(right)};
  if (!allowed.contains(kinds))
    fail(message, allowed.contains(abi::kindOf(left)) ? right : left);
  if (kinds.contains(Kind::Complex))
    return Level::Complex;
  return kinds.contains(Kind::Float) ? Level::Float : Level::Rational;
}

/// One operand is a float, and the other is extreme.
template <auto OnRationals, typename OnFloats>
[[gnu::noinline]] double combineWithExtreme(Value left, Value right) {
  constexpr bool kIsSum =
      std::is_same_v<OnFloats, std::plus<>> || std::is_same_v<OnFloats, std::minus<>>;
  const double inexact = floatOf(isFloat(left) ? left : right);
  if (!std::isfinite(inexact) || (inexact == 0 && !kIsSum))
    return OnFloats()(standInFor(left), standInFor(right));
  return rationalToFloat(OnRationals(toExact(left), toExact(right)));
}

template <auto OnRationals, typename OnFloats, auto OnComplex>
[[gnu::noinline]] Value combineAny(Value left, Value right, std::string_view notANumber) {
  switch (levelOf(left, right, kNumbers, notANumber)) {
  case Level::Float:
    if (isExtreme(left) || isExtreme(right)) [[unlikely]]
      return makeFloat(combineWithExtreme<OnRationals, OnFloats>(left, right));
    return makeFloat(OnFloats()(realToFloat(left), realToFloat(right)));
  case Level::Rational:
    return OnRationals(left, right);
  case Level::Complex:
    return OnComplex(left, right);
  }
}

/// The usual cases come first, before a frame is made for all the rest.
template <auto OnRationals, typename OnFloats, auto OnComplex>
Value combine(Value left, Value right, std::string_view notANumber) {
  if (isInteger(left) && isInteger(right))
    return OnRationals(left, right);
  if (left.isFixnum() && isFloat(right))
    return makeFloat(OnFloats()(static_cast<double>(left.asFixnum()), floatOf(right)));
  if (right.isFixnum() && isFloat(left))
    return makeFloat(OnFloats()(floatOf(left), static_cast<double>(right.asFixnum())));
  // Complex division has a method of its own.
  if constexpr (!std::is_same_v<OnFloats, std::divides<>>) {
    if (hasSelfTaggedParts(left) && hasSelfTaggedParts(right))
      return makeComplex(OnFloats()(selfTaggedParts(left), selfTaggedParts(right)));
  }
  return combineAny<OnRationals, OnFloats, OnComplex>(left, right, notANumber);
}

/// Rounding the rational instead would make `=` and `<` intransitive.
std::partial_ordering compareWithRational(double left, Value right) {
  if (right.isFixnum() && std::abs(right.asFixnum()) <= kLargestSafeInteger)
    return left <=> static_cast<double>(right.asFixnum());
  if (!std::isfinite(left))
    return left <=> 0;
  return compareRationals(floatToRational(left), right) <=> 0;
}

std::partial_ordering compareReals(Value left, Value right) {
  if (isFloat(left))
    return isFloat(right) ? floatOf(left) <=> floatOf(right)
                          : compareWithRational(floatOf(left), right);
  if (isFloat(right))
    return 0 <=> compareWithRational(floatOf(right), left);
  return compareRationals(left, right) <=> 0;
}

[[gnu::noinline]] std::partial_ordering orderAny(Value left, Value right) {
  levelOf(left, right, kReals, "comparison: not a real number");
  return compareReals(left, right);
}

/// An integer is often compared with an infinity, or a float with 0.
std::partial_ordering order(Value left, Value right) {
  const auto isExactAsFloat = [](Value number) {
    return number.isFixnum() ? std::abs(number.asFixnum()) <= kLargestSafeInteger : isFloat(number);
  };
  if (isExactAsFloat(left) && isExactAsFloat(right))
    return realToFloat(left) <=> realToFloat(right);
  return orderAny(left, right);
}

Division divideFlooring(Value dividend, Value divisor) {
  auto [quotient, remainder] = divideIntegers(dividend, divisor);
  if (signOfInteger(remainder) != -signOfInteger(divisor))
    return {quotient, remainder};
  return {subtractIntegers(quotient, kOne), addIntegers(remainder, divisor)};
}

Value toExactInteger(Value value, std::string_view notAnInteger) {
  if (isInteger(value))
    return value;
  if (!isFloat(value) || !std::isfinite(floatOf(value)) ||
      std::trunc(floatOf(value)) != floatOf(value))
    fail(notAnInteger, value);
  return floatToRational(floatOf(value));
}

/// Floats are divided as exact integers, so that the result is rounded only once.
template <auto Divide, Value Division::* Part>
Value divideWhole(Value left, Value right, std::string_view notAnInteger, std::string_view byZero) {
  Value dividend = toExactInteger(left, notAnInteger);
  Value divisor = toExactInteger(right, notAnInteger);
  if (divisor == kZero)
    fail(byZero, left);
  Value result = Divide(dividend, divisor).*Part;
  return isFloat(left) || isFloat(right) ? makeFloat(integerToFloat(result)) : result;
}

} // namespace

Value addSlowly(Value left, Value right) {
  return combine<addRationals, std::plus<>, addComplex>(left, right, "+: not a number");
}

Value subtractSlowly(Value left, Value right) {
  return combine<subtractRationals, std::minus<>, subtractComplex>(left, right, "-: not a number");
}

Value multiplySlowly(Value left, Value right) {
  return combine<multiplyRationals, std::multiplies<>, multiplyComplex>(left, right,
                                                                        "*: not a number");
}

Value divideSlowly(Value left, Value right) {
  if (right == kZero && kNumbers.contains(abi::kindOf(left)) && isExact(left))
    fail("/: division by zero", left);
  return combine<divideRationals, std::divides<>, divideComplex>(left, right, "/: not a number");
}

bool equalSlowly(Value left, Value right) {
  if (levelOf(left, right, kNumbers, "=: not a number") != Level::Complex)
    return compareReals(left, right) == 0;
  return compareReals(realPartOf(left), realPartOf(right)) == 0 &&
         compareReals(imaginaryPartOf(left), imaginaryPartOf(right)) == 0;
}

bool lessSlowly(Value left, Value right) {
  return order(left, right) < 0;
}

bool lessOrEqualSlowly(Value left, Value right) {
  return order(left, right) <= 0;
}

Value quotientSlowly(Value left, Value right) {
  return divideWhole<divideIntegers, &Division::quotient>(left, right, "quotient: not an integer",
                                                          "quotient: division by zero");
}

Value remainderSlowly(Value left, Value right) {
  return divideWhole<divideIntegers, &Division::remainder>(left, right, "remainder: not an integer",
                                                           "remainder: division by zero");
}

Value floorQuotientSlowly(Value left, Value right) {
  return divideWhole<divideFlooring, &Division::quotient>(
      left, right, "floor-quotient: not an integer", "floor-quotient: division by zero");
}

Value moduloSlowly(Value left, Value right) {
  return divideWhole<divideFlooring, &Division::remainder>(left, right, "modulo: not an integer",
                                                           "modulo: division by zero");
}

double toFloatSlowly(Value real) {
  if (!kReals.contains(abi::kindOf(real)))
    fail("inexact: not a real number", real);
  return realToFloat(real);
}

Value toExactSlowly(double number) {
  if (!std::isfinite(number))
    fail("exact: not a finite number", makeFloat(number));
  return floatToRational(number);
}

extern "C" Value ingot_integer_gcd(Value left, Value right) {
  return greatestCommonDivisor(left, right);
}

} // namespace ingot::runtime

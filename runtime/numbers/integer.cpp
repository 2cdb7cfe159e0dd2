// Sums, products and quotients go through GMP's mpn layer, straight into the heap. Costlier
// operations go through its mpz layer, whose result is then copied. Numbers of a limb or two, which
// hashes and modular arithmetic are full of, need neither.
#include "runtime/numbers/integer.h"

#include "runtime/abi/failure.h"
#include "runtime/gc/control.h"
#include "runtime/numbers/limbs.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace ingot::runtime {

using abi::Value;

namespace {

constexpr int kLimbBits = GMP_NUMB_BITS;

void* reallocateScratch(void* block, size_t /*oldSize*/, size_t size) {
  void* resized = std::realloc(block, size);
  if (resized == nullptr)
    runOutOfMemoryInLibrary();
  return resized;
}

/// GMP would abort when memory runs out, and lose buffered output.
[[gnu::constructor]] void setScratchAllocator() {
  mp_set_memory_functions([](size_t size) { return reallocateScratch(nullptr, 0, size); },
                          reallocateScratch, nullptr);
}

int compareMagnitudes(const Operand& left, const Operand& right) {
  if (left.size() != right.size())
    return left.size() < right.size() ? -1 : 1;
  return mpn_cmp(left.limbs(), right.limbs(), left.size());
}

using TwoLimbs = unsigned __int128;

/// The operand has at most two limbs.
TwoLimbs magnitudeOf(const Operand& operand) {
  const mp_limb_t low = operand.size() > 0 ? operand.limbs()[0] : 0;
  const mp_limb_t high = operand.size() > 1 ? operand.limbs()[1] : 0;
  return TwoLimbs{high} << kLimbBits | low;
}

[[gnu::noinline]] Value fromMagnitude(TwoLimbs magnitude, bool isNegative) {
  if (magnitude <= kMaxFixnum) {
    const auto small = static_cast<int64_t>(magnitude);
    return Value::fixnum(isNegative ? -small : small);
  }
  Result result(2);
  result.limbs()[0] = static_cast<mp_limb_t>(magnitude);
  result.limbs()[1] = static_cast<mp_limb_t>(magnitude >> kLimbBits);
  return result.finish(isNegative);
}

[[gnu::noinline]] Value addLong(const Operand& left, const Operand& right) {
  bool isLeftLarger = compareMagnitudes(left, right) >= 0;
  const Operand& large = isLeftLarger ? left : right;
  const Operand& small = isLeftLarger ? right : left;
  Result sum(large.size() + 1);
  sum.limbs()[large.size()] =
      large.isNegative() == small.isNegative()
          ? mpn_add(sum.limbs(), large.limbs(), large.size(), small.limbs(), small.size())
          : mpn_sub(sum.limbs(), large.limbs(), large.size(), small.limbs(), small.size());
  return sum.finish(large.isNegative());
}

[[gnu::noinline]] Value add(const Operand& left, const Operand& right) {
  if (left.size() > 2 || right.size() > 2)
    return addLong(left, right);
  const TwoLimbs first = magnitudeOf(left);
  const TwoLimbs second = magnitudeOf(right);
  if (left.isNegative() != right.isNegative())
    return first >= second ? fromMagnitude(first - second, left.isNegative())
                           : fromMagnitude(second - first, right.isNegative());
  const bool carries = first + second < first;
  return carries ? addLong(left, right) : fromMagnitude(first + second, left.isNegative());
}

} // namespace

Value makeInteger(int64_t number) {
  if (number >= kMinFixnum && number <= kMaxFixnum)
    return Value::fixnum(number);
  Result result(1);
  result.limbs()[0] = number < 0 ? -static_cast<mp_limb_t>(number) : number;
  return result.finish(number < 0);
}

int compareIntegers(Value left, Value right) {
  int sign = signOfInteger(left);
  if (sign != signOfInteger(right))
    return sign - signOfInteger(right);
  return sign * compareMagnitudes(Operand(left), Operand(right));
}

int64_t bitLength(Value integer) {
  if (integer == kZero)
    return 0;
  Operand operand(integer);
  return (operand.size() * kLimbBits) - std::countl_zero(operand.limbs()[operand.size() - 1]);
}

Value negateInteger(Value integer) {
  return subtractIntegers(kZero, integer);
}

Value absoluteInteger(Value integer) {
  return signOfInteger(integer) < 0 ? negateInteger(integer) : integer;
}

Value addIntegers(Value left, Value right) {
  if (left.isFixnum() && right.isFixnum())
    return makeInteger(left.asFixnum() + right.asFixnum());
  return add(Operand(left), Operand(right));
}

Value subtractIntegers(Value left, Value right) {
  if (left.isFixnum() && right.isFixnum())
    return makeInteger(left.asFixnum() - right.asFixnum());
  Operand negated(right);
  negated.negate();
  return add(Operand(left), negated);
}

Value multiplyIntegers(Value left, Value right) {
  if (left == kZero || right == kZero)
    return kZero;
  Operand first(left);
  Operand second(right);
  if (first.size() == 1 && second.size() == 1)
    return fromMagnitude(TwoLimbs{first.limbs()[0]} * second.limbs()[0],
                         first.isNegative() != second.isNegative());

  const Operand& longer = first.size() >= second.size() ? first : second;
  const Operand& shorter = first.size() >= second.size() ? second : first;
  Result product(longer.size() + shorter.size());
  if (shorter.size() == 1)
    product.limbs()[longer.size()] =
        mpn_mul_1(product.limbs(), longer.limbs(), longer.size(), shorter.limbs()[0]);
  else if (left == right)
    mpn_sqr(product.limbs(), longer.limbs(), longer.size());
  else
    mpn_mul(product.limbs(), longer.limbs(), longer.size(), shorter.limbs(), shorter.size());
  return product.finish(first.isNegative() != second.isNegative());
}

Value shiftLeft(Value integer, uint64_t bits) {
  if (integer == kZero || bits == 0)
    return integer;
  Operand operand(integer);
  auto wholeLimbs = static_cast<mp_size_t>(bits / kLimbBits);
  Result shifted(wholeLimbs + operand.size() + 1);
  mp_limb_t* high = std::fill_n(shifted.limbs(), wholeLimbs, 0);
  high[operand.size()] =
      mpn_mul_1(high, operand.limbs(), operand.size(), mp_limb_t{1} << (bits % kLimbBits));
  return shifted.finish(operand.isNegative());
}

Division divideIntegers(Value dividend, Value divisor) {
  if (dividend.isFixnum() && divisor.isFixnum())
    return {makeInteger(dividend.asFixnum() / divisor.asFixnum()),
            Value::fixnum(dividend.asFixnum() % divisor.asFixnum())};
  Operand top(dividend);
  Operand bottom(divisor);
  if (top.size() < bottom.size())
    return {kZero, dividend};
  if (top.size() <= 2) {
    const TwoLimbs quotient = magnitudeOf(top) / magnitudeOf(bottom);
    const TwoLimbs remainder = magnitudeOf(top) - (quotient * magnitudeOf(bottom));
    return {fromMagnitude(quotient, top.isNegative() != bottom.isNegative()),
            fromMagnitude(remainder, top.isNegative())};
  }
  Result quotient(top.size() - bottom.size() + 1);
  Result remainder(bottom.size());
  mpn_tdiv_qr(quotient.limbs(), remainder.limbs(), 0, top.limbs(), top.size(), bottom.limbs(),
              bottom.size());
  return {quotient.finish(top.isNegative() != bottom.isNegative()),
          remainder.finish(top.isNegative())};
}

Value greatestCommonDivisor(Value left, Value right) {
  if (left.isFixnum() && right.isFixnum())
    return makeInteger(std::gcd(left.asFixnum(), right.asFixnum()));
  return computeWithMpz(
      [&](mpz_ptr divisor) { mpz_gcd(divisor, Operand(left).mpz(), Operand(right).mpz()); });
}

Value integerSqrt(Value integer) {
  if (integer == kZero)
    return kZero;
  Operand square(integer);
  Result root((square.size() + 1) / 2);
  mpn_sqrtrem(root.limbs(), nullptr, square.limbs(), square.size());
  return root.finish(false);
}

Value raiseInteger(Value base, uint64_t exponent) {
  // GMP works outside the heap, and could take minutes over a result that will not fit in it.
  const auto leastBits = static_cast<double>(bitLength(base) - 1) * static_cast<double>(exponent);
  if (leastBits / CHAR_BIT > static_cast<double>(gc::maxHeapSize()))
    runOutOfMemory();
  if (exponent > kLimbBits || bitLength(base) * exponent > 2 * uint64_t{kLimbBits})
    return computeWithMpz([&](mpz_ptr power) { mpz_pow_ui(power, Operand(base).mpz(), exponent); });
  Value power = kOne;
  for (uint64_t bit = std::bit_floor(exponent); bit != 0; bit >>= 1) {
    power = multiplyIntegers(power, power);
    if ((exponent & bit) != 0)
      power = multiplyIntegers(power, base);
  }
  return power;
}

double integerToFloat(Value integer) {
  if (integer.isFixnum())
    return static_cast<double>(integer.asFixnum());
  Operand operand(integer);
  auto magnitude = static_cast<double>(operand.limbs()[0]);
  if (mp_size_t dropped = operand.size() - 2; dropped >= 0) {
    // Two limbs are more than a float holds, so those below them can only break a tie.
    const mp_limb_t* top = operand.limbs() + dropped;
    bool hasMore = std::any_of(operand.limbs(), top, [](mp_limb_t limb) { return limb != 0; });
    __uint128_t leading = __uint128_t{top[1]} << kLimbBits | top[0] | (hasMore ? 1 : 0);
    magnitude = std::scalbln(static_cast<double>(leading), dropped * kLimbBits);
  }
  return operand.isNegative() ? -magnitude : magnitude;
}

std::string formatInteger(Value integer, unsigned radix) {
  auto base = static_cast<int>(radix);
  if (integer.isFixnum()) {
    std::array<char, kLimbBits> text;
    return {text.data(), std::to_chars(text.begin(), text.end(), integer.asFixnum(), base).ptr};
  }
  Operand operand(integer);
  // The count of digits may be one too many, and leaves out the sign and the terminator.
  std::string text(mpz_sizeinbase(operand.mpz(), base) + 2, '\0');
  mpz_get_str(text.data(), base, operand.mpz());
  text.resize(text.find('\0'));
  return text;
}

Value parseInteger(std::string_view digits, unsigned radix) {
  auto base = static_cast<int>(radix);
  int64_t small = 0;
  if (std::from_chars(digits.begin(), digits.end(), small, base).ec == std::errc())
    return makeInteger(small);
  return computeWithMpz(
      [&](mpz_ptr integer) { mpz_set_str(integer, std::string(digits).c_str(), base); });
}

} // namespace ingot::runtime

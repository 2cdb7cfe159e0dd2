// Arithmetic that wraps at 64 bits, and products that are at once reduced.
#include "runtime/numbers/words.h"
#include "runtime/abi/entry_points.h"
#include "runtime/abi/primitives.h"

namespace ingot::runtime {

using abi::Value;

namespace {

template <bool Floors>
[[gnu::always_inline]] inline Value reduce(Value left, Value right, Value addend, Value divisor) {
  int64_t sum = 0;
  if (Value{left.bits | right.bits | addend.bits | divisor.bits}.isFixnum() &&
      divisor.asFixnum() > 0 && !__builtin_mul_overflow(left.asFixnum(), right.asFixnum(), &sum) &&
      !__builtin_add_overflow(sum, addend.asFixnum(), &sum)) [[likely]] {
    const int64_t remainder = sum % divisor.asFixnum();
    return Value::fixnum(Floors && remainder < 0 ? remainder + divisor.asFixnum() : remainder);
  }
  return divideProduct(left, right, addend, divisor, Floors);
}

} // namespace

extern "C" {

Value ingot_box_word(uint64_t word) {
  return makeUnsignedInteger(word);
}
uint64_t ingot_unbox_word(Value integer) {
  return lowBitsOf(integer);
}
bool ingot_is_word(Value value) {
  return isWord(value);
}

uint64_t ingot_word_add(uint64_t left, uint64_t right) {
  return left + right;
}
uint64_t ingot_word_subtract(uint64_t left, uint64_t right) {
  return left - right;
}
uint64_t ingot_word_multiply(uint64_t left, uint64_t right) {
  return left * right;
}
uint64_t ingot_word_product_high(uint64_t left, uint64_t right) {
  return static_cast<uint64_t>((static_cast<unsigned __int128>(left) * right) >> kWordBits);
}
uint64_t ingot_word_quotient(uint64_t left, uint64_t right) {
  return left / right;
}
uint64_t ingot_word_remainder(uint64_t left, uint64_t right) {
  return left % right;
}

uint64_t ingot_word_and(uint64_t left, uint64_t right) {
  return left & right;
}
uint64_t ingot_word_or(uint64_t left, uint64_t right) {
  return left | right;
}
uint64_t ingot_word_xor(uint64_t left, uint64_t right) {
  return left ^ right;
}
uint64_t ingot_word_shift(uint64_t word, int64_t count) {
  if (count <= -kWordBits || count >= kWordBits)
    return 0;
  return count < 0 ? word >> -count : word << count;
}

bool ingot_word_equal(uint64_t left, uint64_t right) {
  return left == right;
}
bool ingot_word_less(uint64_t left, uint64_t right) {
  return left < right;
}
bool ingot_word_less_or_equal(uint64_t left, uint64_t right) {
  return left <= right;
}

double ingot_word_to_float(uint64_t word) {
  return static_cast<double>(word);
}
bool ingot_word_is_odd(uint64_t word) {
  return (word & 1) != 0;
}
int64_t ingot_word_length(uint64_t word) {
  return static_cast<int64_t>(std::bit_width(word));
}
int64_t ingot_word_bit_count(uint64_t word) {
  return std::popcount(word);
}
int64_t ingot_word_lowest_bit(uint64_t word) {
  return word == 0 ? -1 : std::countr_zero(word);
}
bool ingot_word_has_bit(uint64_t word, int64_t position) {
  return position < kWordBits && ((word >> position) & 1) != 0;
}

Value ingot_product_modulo(Value left, Value right, Value addend, Value divisor) {
  return reduce<true>(left, right, addend, divisor);
}
Value ingot_product_remainder(Value left, Value right, Value addend, Value divisor) {
  return reduce<false>(left, right, addend, divisor);
}

uint64_t ingot_word_product_modulo(uint64_t left, uint64_t right, uint64_t addend,
                                   uint64_t divisor) {
  const __uint128_t sum = (__uint128_t{left} * right) + addend;
  // LLVM divides one word by a constant without a division, but not two.
  return sum >> kWordBits == 0 ? static_cast<uint64_t>(sum) % divisor
                               : static_cast<uint64_t>(sum % divisor);
}
uint64_t ingot_word_residue(Value integer, uint64_t divisor) {
  return residueOf(integer, divisor);
}

} // extern "C"

} // namespace ingot::runtime

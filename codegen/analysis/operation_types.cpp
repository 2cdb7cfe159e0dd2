#include "codegen/analysis/operation_types.h"

#include "frontend/ir/primitive.h"

#include <algorithm>
#include <bit>

namespace ingot::analysis {
namespace {

using namespace ir;
using Wide = __int128;

Type outcome(bool mayBeTrue, bool mayBeFalse) {
  return (mayBeTrue ? KindSet(Kind::True) : KindSet()) |
         (mayBeFalse ? KindSet(Kind::False) : KindSet());
}

/// The exact integers from the least to the greatest of `bounds`.
Type integersSpanning(std::initializer_list<Wide> bounds) {
  auto [low, high] = std::minmax(bounds);
  auto clamp = [](Wide bound) {
    return static_cast<int64_t>(std::clamp<Wide>(bound, kMinFixnum, kMaxFixnum));
  };
  Type fixnums = Range{clamp(low), clamp(high)};
  return low < kMinFixnum || high > kMaxFixnum ? fixnums | Kind::Bignum : fixnums;
}

Type sum(Range a, Range b) {
  return integersSpanning({Wide{a.low} + b.low, Wide{a.high} + b.high});
}

Type difference(Range a, Range b) {
  return integersSpanning({Wide{a.low} - b.high, Wide{a.high} - b.low});
}

Type product(Range a, Range b) {
  return integersSpanning(
      {Wide{a.low} * b.low, Wide{a.low} * b.high, Wide{a.high} * b.low, Wide{a.high} * b.high});
}

Type quotient(Range a, Range b) {
  if (b.low >= 0)
    return integersSpanning({0, a.low, a.high});
  return integersSpanning({a.low, a.high, -Wide{a.low}, -Wide{a.high}});
}

/// It has the sign of the dividend, and is smaller than the divisor.
Type remainder(Range a, Range b) {
  Wide largest = std::max<Wide>({-Wide{b.low}, b.high, 1}) - 1;
  return integersSpanning({a.low < 0 ? -largest : 0, a.high > 0 ? largest : 0});
}

/// It has the sign of the divisor, and is smaller.
Type modulus(Range /*unused*/, Range b) {
  return integersSpanning(
      {std::min<Wide>(Wide{b.low} + 1, 0), std::max<Wide>(Wide{b.high} - 1, 0)});
}

Type floorQuotient(Range a, Range b) {
  return quotient(a, b) | Range{-1, -1};
}

Type ratio(Range /*unused*/, Range /*unused*/) {
  return kRationals;
}

/// The fixnums that take no more bits than the larger of two does.
Range bitsSpanning(Range a, Range b) {
  const auto largest = static_cast<uint64_t>(std::max({a.high, b.high, ~a.low, ~b.low}));
  const auto high = static_cast<int64_t>(std::bit_ceil(largest + 1) - 1);
  return {std::min(a.low, b.low) < 0 ? ~high : 0, high};
}

/// A mask that is not negative bounds the result.
Type conjunction(const Type& a, const Type& b) {
  auto boundBy = [](const Type& mask) {
    const bool isBound = mask.is(Kind::Fixnum) && mask.range().low >= 0;
    return isBound ? Type(Range{0, mask.range().high}) : Type(kIntegers);
  };
  return boundBy(a) & boundBy(b);
}

/// The factors by which these counts shift.
Range powersOfTwo(Range counts) {
  auto power = [](int64_t count) { return int64_t{1} << std::clamp<int64_t>(count, 0, 62); };
  return {power(counts.low), power(counts.high)};
}

Type shiftedRight(Range a, Range counts) {
  const int64_t least = std::clamp<int64_t>(counts.low, 0, 63);
  return Range{std::min<int64_t>(a.low >> least, 0), std::max<int64_t>(a.high >> least, 0)};
}

/// An operation of the numeric tower: floats are contagious, and exact results are in lowest terms.
Type towerResult(const Type& a, const Type& b, Type (*onFixnums)(Range, Range)) {
  if (!a.mayBe(kNumbers) || !b.mayBe(kNumbers))
    return {};
  KindSet either = (a.kinds() | b.kinds()) & kNumbers;
  Type result = either & KindSet{Kind::Float, Kind::Complex};
  if (a.mayBe(kRationals) && b.mayBe(kRationals)) {
    if (either.intersects({Kind::Bignum, Kind::Ratio}))
      result = result | kIntegers | (either & Kind::Ratio);
    result = result | onFixnums(a.range(), b.range());
  }
  // Exact imaginary parts can cancel.
  bool mayCancel = either.contains(Kind::Complex) && !a.is(Kind::Float) && !b.is(Kind::Float);
  return mayCancel ? result | kReals : result;
}

Type less(const Type& a, const Type& b, int64_t slack) {
  if (!a.is(Kind::Fixnum) || !b.is(Kind::Fixnum))
    return kBooleans;
  return outcome(a.range().low < b.range().high + slack, a.range().high >= b.range().low + slack);
}

Type same(const Type& a, const Type& b) {
  bool isOneFixnum = a.is(Kind::Fixnum) && a.range().low == a.range().high;
  bool isOneValue = isOneFixnum || (a.is(kSingletons) && a.kinds().size() == 1);
  return outcome(!(a & b).isNone(), !isOneValue || a != b);
}

Type primitiveType(Primitive primitive, std::span<const Type> operands) {
  const Type& declared = infoOf(primitive).result.type;
  if (primitive == Primitive::BytevectorGet)
    return Range{0, UINT8_MAX};
  if (operands.size() != 2)
    return declared;
  const Type& a = operands[0];
  const Type& b = operands[1];
  switch (primitive) {
  case Primitive::FixnumAdd:
    return declared & sum(a.range(), b.range());
  case Primitive::FixnumSubtract:
    return declared & difference(a.range(), b.range());
  case Primitive::FixnumMultiply:
    return declared & product(a.range(), b.range());
  case Primitive::FixnumSumFits:
    return outcome(true, sum(a.range(), b.range()).mayBe(Kind::Bignum));
  case Primitive::FixnumDifferenceFits:
    return outcome(true, difference(a.range(), b.range()).mayBe(Kind::Bignum));
  case Primitive::FixnumProductFits:
    return outcome(true, product(a.range(), b.range()).mayBe(Kind::Bignum));
  case Primitive::FixnumAnd:
  case Primitive::IntegerAnd:
    return declared & conjunction(a, b);
  case Primitive::FixnumOr:
  case Primitive::FixnumXor:
    return bitsSpanning(a.range(), b.range());
  case Primitive::FixnumShiftLeft:
    return declared & product(a.range(), powersOfTwo(b.range()));
  case Primitive::FixnumShiftRight:
    return shiftedRight(a.range(), b.range());
  case Primitive::RandomBelow:
    return Range{0, std::max<int64_t>(b.range().high - 1, 0)};
  case Primitive::NumberAdd:
    return towerResult(a, b, sum);
  case Primitive::NumberSubtract:
    return towerResult(a, b, difference);
  case Primitive::NumberMultiply:
    return towerResult(a, b, product);
  case Primitive::NumberDivide:
    return towerResult(a, b, ratio);
  case Primitive::NumberQuotient:
    return declared & towerResult(a & kReals, b & kReals, quotient);
  case Primitive::NumberFloorQuotient:
    return declared & towerResult(a & kReals, b & kReals, floorQuotient);
  case Primitive::NumberRemainder:
    return declared & towerResult(a & kReals, b & kReals, remainder);
  case Primitive::NumberModulo:
    return declared & towerResult(a & kReals, b & kReals, modulus);
  case Primitive::FixnumLess:
  case Primitive::NumberLess:
    return less(a, b, 0);
  case Primitive::FixnumLessOrEqual:
  case Primitive::NumberLessOrEqual:
    return less(a, b, 1);
  case Primitive::FixnumInBounds:
    return outcome(true, a.range().low < 0 || a.range().high >= b.range().low);
  case Primitive::FixnumEqual:
  case Primitive::Same:
    return same(a, b);
  default:
    return declared;
  }
}

} // namespace

Type outcomeOfTest(const Type& type, const Type& test) {
  return outcome(!(type & test).isNone(), !test.contains(type));
}

Type operationType(const Module& module, const Instruction& instruction,
                   std::span<const Type> operands) {
  switch (instruction.op) {
  case Op::Is:
    return outcomeOfTest(operands[0], module[instruction.test()]);
  case Op::Check:
  case Op::Narrow:
    return operands[0] & module[instruction.test()];
  case Op::Exclude:
    return operands[0] - module[instruction.test()];
  case Op::Primitive:
    return primitiveType(instruction.primitive(), operands);
  default:
    return Type::any();
  }
}

Type operationType(const Module& module, const Instruction& instruction) {
  std::vector<Type> operands;
  operands.reserve(instruction.operands.size());
  for (ValueId operand : instruction.operands)
    operands.push_back(module[operand].type);
  return operationType(module, instruction, operands);
}

} // namespace ingot::analysis

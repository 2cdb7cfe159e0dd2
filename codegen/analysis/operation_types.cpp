#include "codegen/analysis/operation_types.h"

#include "codegen/analysis/integer_bounds.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::analysis {
namespace {

using namespace ir;

Type outcome(bool mayBeTrue, bool mayBeFalse) {
  return (mayBeTrue ? KindSet(Kind::True) : KindSet()) |
         (mayBeFalse ? KindSet(Kind::False) : KindSet());
}

/// An operand, as far as it is known.
struct Operand {
  const Type& type;
  Bounds bounds;
};

Type ratioOf(Bounds /*unused*/, Bounds /*unused*/) {
  return kRationals;
}

/// An operation of the numeric tower: floats are contagious, and exact results are in lowest terms.
Type towerResult(const Operand& left, const Operand& right, Type (*onIntegers)(Bounds, Bounds)) {
  const Type& a = left.type;
  const Type& b = right.type;
  if (!a.mayBe(kNumbers) || !b.mayBe(kNumbers))
    return {};
  KindSet either = (a.kinds() | b.kinds()) & kNumbers;
  Type result = either & KindSet{Kind::Float, Kind::Complex};
  if (a.mayBe(kRationals) && b.mayBe(kRationals))
    result = result |
             (either.contains(Kind::Ratio) ? kRationals : onIntegers(left.bounds, right.bounds));
  // Exact imaginary parts can cancel.
  bool mayCancel = either.contains(Kind::Complex) && !a.is(Kind::Float) && !b.is(Kind::Float);
  return mayCancel ? result | kReals : result;
}

/// A division that takes only whole numbers, exact or not.
Type wholeResult(const Operand& left, const Operand& right, Type (*onIntegers)(Bounds, Bounds)) {
  constexpr KindSet kWhole = kIntegers | Kind::Float;
  return towerResult({left.type & kWhole, left.bounds}, {right.type & kWhole, right.bounds},
                     onIntegers);
}

/// The operands are those of ProductModulo.
Type reducedProduct(const Module& module, const Instruction& instruction,
                    std::span<const Type> operands, Type (*onIntegers)(Bounds, Bounds)) {
  auto bounds = [&](size_t index) {
    return boundsOf(module, instruction.operands[index], operands[index]);
  };
  const bool isNatural = bounds(0).low >= 0 && bounds(1).low >= 0 && bounds(2).low >= 0;
  return wholeResult({kIntegers, {isNatural ? 0 : -Bounds::kEndless, Bounds::kEndless}},
                     {operands[3], bounds(3)}, onIntegers);
}

/// The operands are those of IntegerFits.
Type fitsInBits(Bounds integer, std::span<const Type> operands) {
  const bool isUnsigned = operands[2].is(Kind::False);
  const int64_t room = operands[1].range().low - (isUnsigned ? 0 : 1);
  return outcome(true, integer.low < 0 || integer.bits() > std::min<int64_t>(room, 64));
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

Type binaryType(Primitive primitive, const Operand& left, const Operand& right) {
  const Type& declared = infoOf(primitive).result.type;
  const Type& a = left.type;
  const Type& b = right.type;
  switch (primitive) {
  case Primitive::FixnumAdd:
  case Primitive::IndexAdd:
    return declared & sumOf(a.range(), b.range());
  case Primitive::FixnumSubtract:
  case Primitive::IndexSubtract:
    return declared & differenceOf(a.range(), b.range());
  case Primitive::FixnumMultiply:
  case Primitive::IndexMultiply:
    return declared & productOf(a.range(), b.range());
  case Primitive::FixnumSumFits:
    return outcome(true, sumOf(a.range(), b.range()).mayBe(Kind::Bignum));
  case Primitive::FixnumDifferenceFits:
    return outcome(true, differenceOf(a.range(), b.range()).mayBe(Kind::Bignum));
  case Primitive::FixnumProductFits:
    return outcome(true, productOf(a.range(), b.range()).mayBe(Kind::Bignum));
  case Primitive::FixnumAnd:
    return declared & conjunctionOf(a.range(), b.range());
  case Primitive::FixnumOr:
  case Primitive::FixnumXor:
    return declared & disjunctionOf(a.range(), b.range());
  case Primitive::FixnumShiftLeft:
    return declared & shiftOf(a.range(), {std::max<int64_t>(b.range().low, 0), b.range().high});
  case Primitive::FixnumShiftRight:
    return declared & shiftOf(a.range(), {kMinFixnum, -std::max<int64_t>(b.range().low, 0)});
  case Primitive::IntegerAnd:
    return conjunctionOf(left.bounds, right.bounds);
  case Primitive::IntegerOr:
  case Primitive::IntegerXor:
    return disjunctionOf(left.bounds, right.bounds);
  case Primitive::IntegerShift:
    return shiftOf(left.bounds, right.bounds);
  case Primitive::RandomBelow:
    return Range{0, std::max<int64_t>(b.range().high - 1, 0)};
  case Primitive::NumberAdd:
    return towerResult(left, right, sumOf);
  case Primitive::NumberSubtract:
    return towerResult(left, right, differenceOf);
  case Primitive::NumberMultiply:
    return towerResult(left, right, productOf);
  case Primitive::NumberDivide:
    return towerResult(left, right, ratioOf);
  case Primitive::NumberQuotient:
    return wholeResult(left, right, quotientOf);
  case Primitive::NumberFloorQuotient:
    return wholeResult(left, right, floorQuotientOf);
  case Primitive::NumberRemainder:
    return wholeResult(left, right, remainderOf);
  case Primitive::NumberModulo:
    return wholeResult(left, right, modulusOf);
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

Type primitiveType(const Module& module, const Instruction& instruction,
                   std::span<const Type> operands) {
  auto operand = [&](size_t index) -> Operand {
    return {operands[index], boundsOf(module, instruction.operands[index], operands[index])};
  };
  switch (instruction.primitive()) {
  case Primitive::BytevectorGet:
    return Range{0, UINT8_MAX};
  case Primitive::IsWord:
    return outcomeOfTest(operands[0], Type::word());
  case Primitive::MixesAsFloat:
    return outcome(operands[0].mayBe(kReals), !operands[0].is({Kind::Fixnum, Kind::Float}));
  case Primitive::IntegerFits:
    return fitsInBits(operand(0).bounds, operands);
  case Primitive::ProductModulo:
    return reducedProduct(module, instruction, operands, modulusOf);
  case Primitive::ProductRemainder:
    return reducedProduct(module, instruction, operands, remainderOf);
  default:
    return operands.size() == 2 ? binaryType(instruction.primitive(), operand(0), operand(1))
                                : infoOf(instruction.primitive()).result.type;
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
    return primitiveType(module, instruction, operands);
  default:
    return Type::any();
  }
}

Type operationType(const Module& module, const Instruction& instruction) {
  const ValueList& operands = instruction.operands;
  if (instruction.op == Op::Is || instruction.isAlias())
    return operationType(module, instruction, {&module[operands[0]].type, 1});
  if (instruction.op != Op::Primitive)
    return Type::any();
  // No primitive with more operands has a type that depends on them.
  std::array<Type, 4> types;
  if (operands.size() > types.size())
    return infoOf(instruction.primitive()).result.type;
  for (size_t i = 0; i < operands.size(); ++i)
    types[i] = module[operands[i]].type;
  return primitiveType(module, instruction, std::span(types).first(operands.size()));
}

} // namespace ingot::analysis

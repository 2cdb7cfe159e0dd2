#include "codegen/passes/loops/entry_test.h"

#include "codegen/analysis/elements.h"
#include "codegen/analysis/operation_types.h"

namespace ingot::passes {
namespace {

using namespace ir;

/// A shorter loop would not repay the test.
constexpr int64_t kFewestTrips = 4;
/// The fast version has no poll, so other threads may have to wait for its end.
constexpr int64_t kMostUnpolledTrips = int64_t{1} << 26;
/// Floats of this size are exact, and the sum of two such integers is a fixnum.
constexpr int64_t kMostModest = int64_t{1} << 51;

} // namespace

EntryTest::EntryTest(const LoopSurvey& survey, Builder& builder, ValueId start, BlockId otherwise)
    : survey_(survey), builder_(builder), module_(builder.module()), otherwise_(otherwise) {
  countTrips(start);
  for (ValueId check : survey.checks)
    decide(module_[check]);
  for (ValueId access : survey.strides)
    for (End& end : ends_)
      linearAt(end, module_[access].operands[1], false);

  // A store of anything but a float would make a raw array tagged again.
  for (ValueId array : std::views::keys(survey.rawArrays)) {
    invariant(array);
    requireApart(array, survey.taggedArrays);
  }
  // Computing a stored array may read from further ones.
  if (!readArrays_.empty())
    for (ValueId array : survey.storedArrays)
      invariant(array);
  for (ValueId array : readArrays_)
    requireApart(array, survey.storedArrays);

  for (const auto& [array, accesses] : survey.rawArrays) {
    const analysis::ElementAccess& access = *analysis::elementAccessOf(module_[accesses.front()]);
    require(emit(access.raw->makeRaw, {invariantAs(array, access.kind), trips_}));
  }
}

void EntryTest::require(ValueId condition, bool expected) {
  if (module_[condition].type.is(expected ? Kind::True : Kind::False))
    return;
  const Builder::Arms arms = builder_.branch(condition);
  builder_.moveTo(expected ? arms.whenFalse : arms.whenTrue);
  builder_.jump(otherwise_);
  builder_.moveTo(expected ? arms.whenTrue : arms.whenFalse);
}

ValueId EntryTest::emit(Primitive primitive, const ValueList& operands) {
  const ValueId result = builder_.primitive(primitive, operands);
  module_[result].type = analysis::operationType(module_, module_[result]);
  return result;
}

ValueId EntryTest::as(ValueId value, KindSet kinds) {
  if (module_[value].type.is(kinds))
    return value;
  require(builder_.is(value, kinds));
  return builder_.narrow(value, kinds);
}

ValueId EntryTest::modest(ValueId fixnum) {
  const Type modestFixnums = Range{-kMostModest, kMostModest};
  if (modestFixnums.contains(module_[fixnum].type))
    return fixnum;
  require(emit(Primitive::FixnumLessOrEqual, {module_.fixnum(-kMostModest), fixnum}));
  require(emit(Primitive::FixnumLessOrEqual, {fixnum, module_.fixnum(kMostModest)}));
  return builder_.narrow(fixnum, modestFixnums);
}

ValueId EntryTest::combine(const RingOperation& operation, ValueId left, ValueId right) {
  require(emit(operation.fits, {left, right}));
  return emit(operation.onFixnums, {left, right});
}

/// Only a constant float may be negative.
ValueId EntryTest::toWhole(ValueId number, bool isFloat) {
  if (!isFloat)
    return as(number, Kind::Fixnum);
  if (const std::optional<int64_t> whole = analysis::wholeConstant(module_, number);
      whole && module_[number].type.is(Kind::Float))
    return module_.fixnum(*whole);
  const ValueId index = emit(Primitive::FloatToIndex, {as(number, Kind::Float)});
  require(emit(Primitive::FixnumLessOrEqual, {module_.fixnum(0), index}));
  return builder_.narrow(index, Range{0, kMaxIndex});
}

ValueId EntryTest::invariant(ValueId value) {
  const ValueId root = survey_.rootOf(value);
  if (!invariants_.contains(root)) {
    const ValueId computed = survey_.isOutside(root) ? root : compute(module_[root]);
    invariants_[root] = computed;
  }
  return invariants_[root];
}

ValueId EntryTest::invariantAs(ValueId value, KindSet kinds) {
  const ValueId narrowed = as(invariant(value), kinds);
  return invariants_[survey_.rootOf(value)] = narrowed;
}

ValueId EntryTest::compute(const Instruction& instruction) {
  if (instruction.op == Op::Is)
    return builder_.is(invariant(instruction.operands[0]), module_[instruction.test()]);
  if (instruction.op == Op::GetGlobal)
    return builder_.narrow(builder_.getGlobal(instruction.global()),
                           module_[instruction.global()].type);
  if (instruction.op == Op::Load)
    return builder_.narrow(builder_.load(instruction.field(), invariant(instruction.operands[0])),
                           module_[instruction.field()].type);
  if (analysis::elementAccessOf(instruction))
    return computeElement(instruction);

  std::vector<ValueId> operands;
  for (const OperandType& parameter : infoOf(instruction.primitive()).parameters)
    operands.push_back(invariantAs(instruction.operands[operands.size()], parameter.type.kinds()));
  if (const RingOperation* operation = ringOperationOf(instruction, &RingOperation::onFixnums))
    return combine(*operation, operands[0], operands[1]);
  return emit(instruction.primitive(), operands);
}

ValueId EntryTest::computeElement(const Instruction& get) {
  const analysis::ElementAccess& access = *analysis::elementAccessOf(get);
  const ValueId array = invariantAs(get.operands[0], access.kind);
  const ValueId index = invariantAs(get.operands[1], Kind::Fixnum);
  require(emit(Primitive::FixnumInBounds, {index, emit(access.length, {array})}));
  readArrays_.insert(survey_.rootOf(get.operands[0]));
  return emit(get.primitive(), {array, builder_.narrow(index, Range{0, kMaxIndex})});
}

void EntryTest::requireApart(ValueId array, const std::set<ValueId>& others) {
  for (ValueId other : others)
    require(emit(Primitive::Same, {invariant(array), invariant(other)}), false);
}

/// Gives a fixnum. Arithmetic on floats gives the same, as long as every step of it is modest.
ValueId EntryTest::linearAt(End& end, ValueId value, bool isFloat) {
  const ValueId root = survey_.rootOf(value);
  if (root == survey_.counter.parameter)
    return end.counter;
  if (survey_.isInvariant(root)) {
    if (!wholes_.contains(root))
      wholes_[root] = isFloat ? toWhole(invariant(root), true) : invariantAs(root, Kind::Fixnum);
    return wholes_[root];
  }
  if (end.values.contains(root))
    return end.values[root];

  const Instruction& instruction = module_[root];
  ValueId result;
  if (instruction.is(Primitive::FloatToIndex)) {
    result = linearAt(end, instruction.operands[0], true);
    require(emit(Primitive::FixnumInBounds, {result, module_.fixnum(kMaxIndex)}));
  } else {
    const ValueId left = linearAt(end, instruction.operands[0], isFloat);
    const ValueId right = linearAt(end, instruction.operands[1], isFloat);
    const auto form = isFloat ? &RingOperation::onFloats : &RingOperation::onFixnums;
    result = combine(*ringOperationOf(instruction, form), left, right);
    result = isFloat ? modest(result) : result;
  }
  return end.values[root] = result;
}

/// A whole counter passes a float at the same point as it does this integer.
ValueId EntryTest::wholeLimit() {
  const analysis::Counter& counter = survey_.counter;
  ValueId limit = invariant(counter.limit);
  if (counter.isFloat && !counter.mustMeetLimit && !analysis::wholeConstant(module_, limit)) {
    const bool roundsUp = counter.countsDown == counter.reachesLimit;
    limit =
        emit(roundsUp ? Primitive::FloatCeiling : Primitive::FloatFloor, {as(limit, Kind::Float)});
  }
  return toWhole(limit, counter.isFloat);
}

void EntryTest::countTrips(ValueId start) {
  const analysis::Counter& counter = survey_.counter;
  const ValueId zero = module_.fixnum(0);
  const ValueId one = module_.fixnum(1);
  const ValueId first = modest(toWhole(start, counter.isFloat));
  const ValueId limit = modest(wholeLimit());
  const ValueId step = modest(toWhole(invariant(counter.step), counter.isFloat));
  stride_ = counter.subtractsStep ? combine(kSubtraction, zero, step) : step;
  const ValueId pace = counter.countsDown ? combine(kSubtraction, zero, stride_) : stride_;
  require(emit(Primitive::FixnumLess, {zero, pace}));

  ValueId distance = counter.countsDown ? combine(kSubtraction, first, limit)
                                        : combine(kSubtraction, limit, first);
  if (!counter.reachesLimit)
    distance = combine(kSubtraction, distance, one);
  ValueId steps = distance;
  if (module_[pace].type != module_[one].type)
    steps =
        emit(Primitive::NumberQuotient, {distance, builder_.narrow(pace, Range{1, kMaxFixnum})});
  require(emit(Primitive::FixnumLessOrEqual, {module_.fixnum(kFewestTrips - 1), steps}));
  const int64_t mostTrips = survey_.polls.empty() ? kMaxIndex : kMostUnpolledTrips;
  require(emit(Primitive::FixnumLess, {steps, module_.fixnum(mostTrips)}));
  steps = builder_.narrow(steps, Range{kFewestTrips - 1, kMaxIndex - 1});

  trips_ = combine(kAddition, steps, one);
  ends_[0].counter = first;
  // The last value lies between the first and the limit.
  const ValueId travel = emit(Primitive::FixnumMultiply, {steps, stride_});
  ends_[1].counter = builder_.narrow(emit(Primitive::FixnumAdd, {first, travel}),
                                     Range{-kMostModest, kMostModest});
}

void EntryTest::decide(const Instruction& check) {
  if (check.op == Op::Check)
    return require(builder_.is(invariant(check.operands[0]), module_[check.test()]));
  const bool expected = survey_.loop.contains(check.targets[0]);
  if (survey_.isInvariant(check.operands[0]))
    return require(invariant(check.operands[0]), expected);

  const Instruction& test = module_[check.operands[0]];
  for (End& end : ends_) {
    const ValueId left = linearAt(end, test.operands[0], false);
    const ValueId right = linearAt(end, test.operands[1], false);
    require(emit(test.primitive(), {left, right}), expected);
  }
}

} // namespace ingot::passes

#include "codegen/analysis/operation_types.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

struct Specialization {
  Primitive generic;
  Primitive forFloats;
  std::optional<Primitive> forFixnums;
};

constexpr std::array kSpecializations = {
    Specialization{Primitive::NumberAdd, Primitive::FloatAdd, Primitive::FixnumAdd},
    Specialization{Primitive::NumberSubtract, Primitive::FloatSubtract, Primitive::FixnumSubtract},
    Specialization{Primitive::NumberMultiply, Primitive::FloatMultiply, Primitive::FixnumMultiply},
    Specialization{Primitive::NumberDivide, Primitive::FloatDivide, std::nullopt},
    Specialization{Primitive::NumberEqual, Primitive::FloatEqual, Primitive::FixnumEqual},
    Specialization{Primitive::NumberLess, Primitive::FloatLess, Primitive::FixnumLess},
    Specialization{Primitive::NumberLessOrEqual, Primitive::FloatLessOrEqual,
                   Primitive::FixnumLessOrEqual},
};

/// Comparisons are exact, so they can convert only the integers that a double holds.
constexpr Range kExactInDouble = {-(int64_t{1} << 53), int64_t{1} << 53};

const Specialization* ruleFor(const Instruction& instruction) {
  const auto* rule =
      std::ranges::find(kSpecializations, instruction.primitive(), &Specialization::generic);
  return instruction.op == Op::Primitive && rule != kSpecializations.end() ? rule : nullptr;
}

void specializeArithmetic(Module& module, ValueId value, const Specialization& rule) {
  Instruction& instruction = module[value];
  const Type& left = module[instruction.operands[0]].type;
  const Type& right = module[instruction.operands[1]].type;
  bool compares = infoOf(rule.generic).result.type.is(kBooleans);
  if (left.is(Kind::Fixnum) && right.is(Kind::Fixnum)) {
    if (rule.forFixnums &&
        (compares || analysis::operationType(module, instruction).is(Kind::Fixnum)))
      instruction.become(*rule.forFixnums);
    return;
  }
  if (!left.is(Kind::Float) && !right.is(Kind::Float))
    return;
  size_t index = left.is(Kind::Float) ? 1 : 0;
  ValueId other = instruction.operands[index];
  const Type& type = module[other].type;
  if (type.is(Kind::Float)) {
    instruction.become(rule.forFloats);
    return;
  }

  const bool isWord = !compares && type.needsWord();
  if (!isWord && !Type(compares ? kExactInDouble : Range{}).contains(type))
    return;
  const Primitive conversion = isWord ? Primitive::WordToFloat : Primitive::FixnumToFloat;
  instruction.operands[index] = insertPrimitive(module, value, conversion, {other}, Kind::Float);
  instruction.become(rule.forFloats);
}

void specializeBits(Module& module, ValueId value, Primitive forFixnums) {
  auto isFixnum = [&](ValueId operand) { return module[operand].type.is(Kind::Fixnum); };
  if (std::ranges::all_of(module[value].operands, isFixnum))
    module[value].become(forFixnums);
}

/// The upper half of a product of words, or a part of it, does not need the product itself.
bool takeHighProduct(Module& module, ValueId value) {
  constexpr int64_t kWordBits = 64;
  const Instruction& product = module[analysis::withoutAliases(module, module[value].operands[0])];
  const Constant* count = module.asConstant(module[value].operands[1]);
  const auto isWord = [&](ValueId factor) { return module[factor].type.isWord(); };
  if (!product.is(Primitive::NumberMultiply) || !std::ranges::all_of(product.operands, isWord) ||
      count == nullptr || count->kind != Kind::Fixnum || count->scalar > -kWordBits)
    return false;
  const ValueId rest = module.fixnum(count->scalar + kWordBits);
  const ValueId high =
      insertPrimitive(module, value, Primitive::WordProductHigh, product.operands, Type::word());
  module[value].operands = {high, rest};
  module[value].type = module[value].type & analysis::operationType(module, module[value]);
  return true;
}

void specializeShift(Module& module, ValueId value) {
  if (takeHighProduct(module, value))
    return;
  Instruction& shift = module[value];
  if (!module[shift.operands[0]].type.is(Kind::Fixnum) ||
      !Type(Range{-63, 0}).contains(module[shift.operands[1]].type))
    return;
  const Range counts = module[shift.operands[1]].type.range();
  shift.operands[1] =
      insertPrimitive(module, value, Primitive::FixnumSubtract,
                      {module.fixnum(0), shift.operands[1]}, Range{-counts.high, -counts.low});
  shift.become(Primitive::FixnumShiftRight);
}

/// Tests the operand at `index`, the other being a float.
void split(Module& module, ValueId value, size_t index) {
  Expansion expansion(module, value);
  Builder& builder = expansion.builder();
  Instruction operation = expansion.original();
  ValueId other = operation.operands[index];
  expansion.yieldIf(builder.is(other, Kind::Float), [&] {
    operation.operands[index] = builder.narrow(other, Kind::Float);
    return builder.primitive(ruleFor(operation)->forFloats, operation.operands);
  });
  operation.operands[index] = builder.narrow(other, Type::anyBut(Kind::Float));
  expansion.yield(builder.append(std::move(operation)));
}

/// Comparing with a singleton is a test of kind, from which both arms learn something.
void specializeSame(Module& module, Instruction& instruction) {
  for (size_t i : {0, 1}) {
    const Constant* constant = module.asConstant(instruction.operands[i]);
    if (constant && kSingletons.contains(constant->kind)) {
      instruction.op = Op::Is;
      instruction.immediate = module.tests.add(constant->kind).index;
      instruction.operands = {instruction.operands[1 - i]};
      return;
    }
  }
}

void specializeEquivalence(Module& module, Instruction& instruction) {
  // Two values of one of these kinds are alike only if they are the same word.
  constexpr KindSet kComparedAsWords =
      kSingletons | KindSet{Kind::Char, Kind::Fixnum, Kind::Symbol, Kind::Record};
  KindSet common =
      module[instruction.operands[0]].type.kinds() & module[instruction.operands[1]].type.kinds();
  if (kComparedAsWords.contains(common)) {
    instruction.become(Primitive::Same);
    specializeSame(module, instruction);
  }
}

void specializeEqual(Module& module, ValueId value) {
  Instruction& instruction = module[value];
  const Type& left = module[instruction.operands[0]].type;
  const Type& right = module[instruction.operands[1]].type;
  if (!(left & right).mayBe({Kind::Float, Kind::String})) {
    instruction.become(Primitive::Same);
    specializeSame(module, instruction);
  } else if (left.is(Kind::Float) && right.is(Kind::Float)) {
    instruction.become(Primitive::FloatEqual);
  } else if (left.is(Kind::String) && right.is(Kind::String)) {
    instruction.become(Primitive::StringEqual);
  } else if (left.is(Kind::Float) || right.is(Kind::Float)) {
    ValueId number = instruction.operands[left.is(Kind::Float) ? 0 : 1];
    ValueId other = instruction.operands[left.is(Kind::Float) ? 1 : 0];
    Expansion expansion(module, value);
    Builder& builder = expansion.builder();
    expansion.yieldIf(builder.is(other, Kind::Float), [&] {
      return builder.primitive(Primitive::FloatEqual, {number, builder.narrow(other, Kind::Float)});
    });
    expansion.yield(module.boolean(false));
  }
}

void specialize(Module& module, ValueId value) {
  Instruction& instruction = module[value];
  if (const Specialization* rule = ruleFor(instruction))
    specializeArithmetic(module, value, *rule);
  else if (instruction.is(Primitive::IntegerAnd))
    specializeBits(module, value, Primitive::FixnumAnd);
  else if (instruction.is(Primitive::IntegerOr))
    specializeBits(module, value, Primitive::FixnumOr);
  else if (instruction.is(Primitive::IntegerXor))
    specializeBits(module, value, Primitive::FixnumXor);
  else if (instruction.is(Primitive::IntegerShift))
    specializeShift(module, value);
  else if (instruction.is(Primitive::Equal))
    specializeEqual(module, value);
  else if (instruction.is(Primitive::Eqv) || instruction.is(Primitive::Isomorphic))
    specializeEquivalence(module, instruction);
  else if (instruction.is(Primitive::Same))
    specializeSame(module, instruction);
  else if (instruction.is(Primitive::NumberToFloat) &&
           module[instruction.operands[0]].type.is(Kind::Fixnum))
    instruction.become(Primitive::FixnumToFloat);
}

} // namespace

void specializePrimitives(Module& module) {
  auto isPrimitive = [](const Instruction& instruction) { return instruction.op == Op::Primitive; };
  for (FunctionId function : module.liveFunctions()) {
    for (ValueId value : analysis::selectBackwards(module, function, isPrimitive))
      specialize(module, value);
    orderBlocks(module, function);
  }
}

void splitFloatOperations(Module& module) {
  for (FunctionId function : module.liveFunctions()) {
    for (ValueId value : analysis::selectBackwards(module, function, ruleFor)) {
      const Type& left = module[module[value].operands[0]].type;
      const Type& right = module[module[value].operands[1]].type;
      if (left.is(Kind::Float) && right.mayBe(Kind::Float))
        split(module, value, 1);
      else if (right.is(Kind::Float) && left.mayBe(Kind::Float))
        split(module, value, 0);
    }
    orderBlocks(module, function);
  }
}

} // namespace ingot::passes

#include "codegen/analysis/operation_types.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/rewriting.h"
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

void become(Instruction& instruction, Primitive primitive) {
  instruction.immediate = static_cast<uint32_t>(primitive);
}

void specializeArithmetic(Module& module, ValueId value, const Specialization& rule) {
  Instruction& instruction = module[value];
  const Type& left = module[instruction.operands[0]].type;
  const Type& right = module[instruction.operands[1]].type;
  bool compares = infoOf(rule.generic).result.type.is(kBooleans);
  if (left.is(Kind::Fixnum) && right.is(Kind::Fixnum)) {
    if (rule.forFixnums &&
        (compares || analysis::operationType(module, instruction).is(Kind::Fixnum)))
      become(instruction, *rule.forFixnums);
    return;
  }
  if (!left.is(Kind::Float) && !right.is(Kind::Float))
    return;
  size_t index = left.is(Kind::Float) ? 1 : 0;
  ValueId other = instruction.operands[index];
  const Type& type = module[other].type;
  if (type.is(Kind::Float)) {
    become(instruction, rule.forFloats);
    return;
  }

  // One side is a float. Testing the other here keeps that one from being boxed.
  bool converts = Type(compares ? kExactInDouble : Range{}).contains(type);
  if (!converts && !type.mayBe(Kind::Float))
    return;
  Expansion expansion(module, value);
  Builder& builder = expansion.builder();
  auto onFloats = [&](ValueId operand) {
    std::vector<ValueId> operands = expansion.original().operands;
    operands[index] = operand;
    return builder.primitive(rule.forFloats, std::move(operands));
  };
  if (converts) {
    expansion.yield(onFloats(builder.primitive(Primitive::FixnumToFloat, {other})));
    return;
  }
  expansion.yieldIf(builder.is(other, Kind::Float),
                    [&] { return onFloats(builder.narrow(other, Kind::Float)); });
  Instruction generic = expansion.original();
  generic.operands[index] = builder.narrow(other, Type::anyBut(Kind::Float));
  expansion.yield(builder.append(std::move(generic)));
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

void specializeEqual(Module& module, ValueId value) {
  Instruction& instruction = module[value];
  const Type& left = module[instruction.operands[0]].type;
  const Type& right = module[instruction.operands[1]].type;
  if (!(left & right).mayBe({Kind::Float, Kind::String})) {
    become(instruction, Primitive::Same);
    specializeSame(module, instruction);
  } else if (left.is(Kind::Float) && right.is(Kind::Float)) {
    become(instruction, Primitive::FloatEqual);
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
  const auto* rule =
      std::ranges::find(kSpecializations, instruction.primitive(), &Specialization::generic);
  if (rule != kSpecializations.end())
    specializeArithmetic(module, value, *rule);
  else if (instruction.is(Primitive::Equal))
    specializeEqual(module, value);
  else if (instruction.is(Primitive::Same))
    specializeSame(module, instruction);
  else if (instruction.is(Primitive::NumberToFloat) &&
           module[instruction.operands[0]].type.is(Kind::Fixnum))
    become(instruction, Primitive::FixnumToFloat);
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

} // namespace ingot::passes

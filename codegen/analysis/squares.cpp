#include "codegen/analysis/squares.h"

#include "codegen/analysis/queries.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::analysis {
namespace {

using namespace ir;

constexpr int kMaxDepth = 6;

bool readSamePlace(const Module& module, const Instruction& first, const Instruction& second) {
  const bool readAlike = first.op == Op::Load
                             ? second.op == Op::Load && first.field() == second.field()
                             : first.is(Primitive::VectorGet) && second.is(Primitive::VectorGet);
  const auto rootOf = [&](ValueId operand) { return withoutAliases(module, operand); };
  return readAlike && std::ranges::equal(first.operands, second.operands, {}, rootOf, rootOf);
}

/// Whether two values are one, or are read from one place with only checks in between.
bool areSame(const Module& module, ValueId left, ValueId right) {
  left = withoutAliases(module, left);
  right = withoutAliases(module, right);
  const Instruction& first = module[left];
  if (left == right || !readSamePlace(module, first, module[right]) ||
      first.block != module[right].block)
    return left == right;
  const ValueList& instructions = module[first.block].instructions;
  auto next = std::ranges::find(instructions, left) + 1;
  while (module[*next].isAlias())
    ++next;
  return *next == right;
}

/// It does not look through a test of a term, which could hide that the term's root is complex.
bool isSumOfSquares(const Module& module, ValueId value, int depth) {
  const Instruction& sum = module[value];
  if (const Constant* constant = module.asConstant(value))
    return constant->kind == Kind::Float && constant->asFloat() >= 0;
  if (sum.is(Primitive::NumberMultiply) || sum.is(Primitive::FloatMultiply))
    return areSame(module, sum.operands[0], sum.operands[1]);
  auto isTerm = [&](ValueId term) { return isSumOfSquares(module, term, depth + 1); };
  return (sum.is(Primitive::NumberAdd) || sum.is(Primitive::FloatAdd)) && depth < kMaxDepth &&
         std::ranges::all_of(sum.operands, isTerm);
}

} // namespace

ValueId sumOfSquaresTestedBy(const Module& module, const Instruction& instruction) {
  if (!instruction.is(Primitive::FloatLess))
    return {};
  const Constant* bound = module.asConstant(instruction.operands[1]);
  ValueId sum = withoutAliases(module, instruction.operands[0]);
  bool isZero = bound && bound->kind == Kind::Float && bound->asFloat() == 0;
  return isZero && isSumOfSquares(module, sum, 0) ? sum : ValueId();
}

} // namespace ingot::analysis

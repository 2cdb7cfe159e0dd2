#include "codegen/passes/loops/loop_survey.h"

#include "codegen/analysis/elements.h"
#include "codegen/analysis/number_guesses.h"
#include "codegen/analysis/queries.h"
#include "frontend/ir/arithmetic.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;
using analysis::ElementAccess;
using analysis::elementAccessOf;

constexpr size_t kMostLoopBlocks = 150;

// In instructions.
constexpr size_t kGainOfCheck = 2;
constexpr size_t kGainOfRawAccess = 4;

/// Beside the measurements, the primitives that can be computed early given only the kinds of their
/// operands. The arithmetic of fixnums must also fit.
constexpr std::array kEarlyPrimitives = {Primitive::FixnumAdd,
                                         Primitive::FixnumSubtract,
                                         Primitive::FixnumMultiply,
                                         Primitive::FixnumSumFits,
                                         Primitive::FixnumDifferenceFits,
                                         Primitive::FixnumProductFits,
                                         Primitive::FixnumEqual,
                                         Primitive::FixnumLess,
                                         Primitive::FixnumLessOrEqual,
                                         Primitive::FixnumInBounds,
                                         Primitive::FloatAdd,
                                         Primitive::FloatSubtract,
                                         Primitive::FloatMultiply,
                                         Primitive::FloatDivide,
                                         Primitive::FloatToIndex,
                                         Primitive::ListLength};

/// Whether a primitive leaves alone all memory that the program can already reach.
bool changesNothing(const Module& module, const Instruction& call) {
  const PrimitiveInfo& info = infoOf(call.primitive());
  const auto isNumber = [&](ValueId operand) { return module[operand].type.is(kNumbers); };
  const bool isArithmetic = info.result.type.is(kNumbers) && !call.operands.empty() &&
                            std::ranges::all_of(call.operands, isNumber);
  return info.effect == Effect::Pure || info.effect == Effect::Reads ||
         info.flow == Flow::NewContainer || isArithmetic || analysis::isGenericArithmetic(call) ||
         call.is(Primitive::NumberToFloat);
}

} // namespace

std::optional<LoopSurvey> LoopSurvey::of(const Module& module, const FlowGraph& graph,
                                         BlockId header) {
  std::optional<analysis::Loop> loop =
      analysis::innermostLoopAt(module, graph, header, kMostLoopBlocks);
  const std::optional<analysis::Counter> counter =
      loop ? analysis::counterOf(module, graph, *loop) : std::nullopt;
  if (!loop || !counter)
    return std::nullopt;

  LoopSurvey survey(module, std::move(*loop), *counter);
  for (BlockId block : survey.loop.blocks) {
    survey.size += analysis::sizeOf(module, block);
    for (ValueId value : module[block].instructions)
      if (!survey.noteEffects(value))
        return std::nullopt;
  }
  // Invariance is first assumed, since a stored array may itself be an element.
  if (!std::ranges::all_of(survey.storedArrays,
                           [&](ValueId array) { return survey.isInvariant(array); })) {
    survey.areStoredArraysInvariant_ = false;
    survey.isInvariant_.clear();
  }
  if (!survey.isInvariant(counter->step) || !survey.isInvariant(counter->limit))
    return std::nullopt;
  survey.findChecks(graph);
  survey.findRawArrays();
  return survey;
}

/// Gives false if they cannot be known.
bool LoopSurvey::noteEffects(ValueId value) {
  const Module& module = *module_;
  const Instruction& instruction = module[value];
  if (const ElementAccess* access = elementAccessOf(instruction)) {
    accesses_.push_back(value);
    if (access->stores && access->raw)
      storedArrays.insert(rootOf(instruction.operands[0]));
    if (access->stores && access->raw && !module[instruction.operands.back()].type.is(Kind::Float))
      taggedArrays.insert(rootOf(instruction.operands[0]));
    return true;
  }
  if (instruction.is(Primitive::Poll)) {
    polls.push_back(value);
    return true;
  }
  switch (instruction.op) {
  case Op::Store:
    storedFields_.insert(instruction.field());
    return true;
  case Op::SetGlobal:
    storedGlobals_.insert(instruction.global());
    return true;
  case Op::Is:
  case Op::Check:
    if (module[instruction.test()] == Kind::Float)
      testedForFloat_.insert(rootOf(instruction.operands[0]));
    return true;
  case Op::Primitive:
    return changesNothing(module, instruction);
  default:
    return !instruction.isCall() && instruction.op != Op::Declare;
  }
}

ValueId LoopSurvey::rootOf(ValueId value) const {
  while (!isOutside(value) && (*module_)[value].isAlias())
    value = (*module_)[value].operands[0];
  return value;
}

bool LoopSurvey::isInvariant(ValueId value) const {
  const ValueId root = rootOf(value);
  if (isOutside(root))
    return true;
  if (!isInvariant_.contains(root)) {
    const bool result = computeInvariance((*module_)[root]);
    isInvariant_[root] = result;
  }
  return isInvariant_[root];
}

bool LoopSurvey::computeInvariance(const Instruction& instruction) const {
  if (!std::ranges::all_of(instruction.operands, [&](ValueId each) { return isInvariant(each); }))
    return false;
  switch (instruction.op) {
  case Op::Is:
    return true;
  case Op::GetGlobal:
    return !storedGlobals_.contains(instruction.global());
  case Op::Load: {
    // The object's type must say that it has the field, wherever that is asked.
    const ValueId object = rootOf(instruction.operands[0]);
    return !storedFields_.contains(instruction.field()) &&
           (*module_)[object].type.soleOrigin().has_value() && isOutside(object) &&
           (*module_)[instruction.operands[0]].type.contains((*module_)[object].type);
  }
  case Op::Primitive:
    if (const ElementAccess* access = elementAccessOf(instruction))
      return access->raw && !access->stores && areStoredArraysInvariant_ &&
             !storedArrays.contains(rootOf(instruction.operands[0]));
    return analysis::isMeasurement(instruction) ||
           std::ranges::count(kEarlyPrimitives, instruction.primitive()) > 0;
  default:
    return false;
  }
}

bool LoopSurvey::isLinearOperation(const Instruction& instruction, bool multiplies) const {
  const ValueList& operands = instruction.operands;
  return std::ranges::all_of(operands, [&](ValueId each) { return isLinear(each); }) &&
         (!multiplies || isInvariant(operands[0]) || isInvariant(operands[1]));
}

bool LoopSurvey::isLinear(ValueId value) const {
  const ValueId root = rootOf(value);
  if (root == counter.parameter || isInvariant(root))
    return true;
  if (!isLinear_.contains(root)) {
    const Instruction& instruction = (*module_)[root];
    const RingOperation* operation = ringOperationOf(
        instruction, counter.isFloat ? &RingOperation::onFloats : &RingOperation::onFixnums);
    const bool result = (operation || instruction.is(Primitive::FloatToIndex)) &&
                        isLinearOperation(instruction, operation == &kMultiplication);
    isLinear_[root] = result;
  }
  return isLinear_[root];
}

/// Takes a `check`, or a branch with an arm that leaves the loop.
bool LoopSurvey::canDecide(const Instruction& check, bool isInBody) const {
  if (isInvariant(check.operands[0]))
    return true;
  if (check.op != Op::Branch || !isInBody)
    return false;

  const bool staysIfTrue = loop.contains(check.targets[0]);
  const Instruction& test = (*module_)[check.operands[0]];
  if (!analysis::isRare(*module_, check.targets[staysIfTrue ? 1 : 0]))
    return false;
  if (const RingOperation* operation = ringOperationOf(test, &RingOperation::fits))
    return staysIfTrue && isLinearOperation(test, operation == &kMultiplication);
  // What holds of linear values at both ends holds in between, if it is an inequality.
  const bool isInequality =
      test.is(Primitive::FixnumLess) || test.is(Primitive::FixnumLessOrEqual) ||
      (test.is(Primitive::FixnumInBounds) && staysIfTrue && isInvariant(test.operands[1]));
  return isInequality && isLinearOperation(test, false);
}

/// Whether only the data can make a trip skip the block. If the counter or an invariant can, that
/// may well be to keep a check in it from failing.
bool LoopSurvey::isSkippedOnlyByData(const FlowGraph& graph, BlockId block) const {
  const Module& module = *module_;
  return std::ranges::none_of(loop.blocks, [&](BlockId earlier) {
    const Instruction& branch = module[module.terminatorOf(earlier)];
    const auto isWithin = [&](BlockId arm) { return loop.contains(arm); };
    const auto leadsTo = [&](BlockId arm) { return graph.dominates(arm, block); };
    if (branch.op != Op::Branch || !std::ranges::all_of(branch.targets, isWithin) ||
        std::ranges::none_of(branch.targets, leadsTo))
      return false;
    const Instruction& test = module[branch.operands[0]];
    const auto isForeseen = [&](ValueId operand) { return isLinear(operand); };
    // A join of conditions has no operands, and so counts as one on the counter.
    return std::ranges::all_of(test.operands, isForeseen);
  });
}

void LoopSurvey::findChecks(const FlowGraph& graph) {
  const Module& module = *module_;
  const auto leaves = [&](BlockId arm) { return !loop.contains(arm); };
  for (BlockId block : loop.blocks) {
    if (!analysis::isOnEveryTrip(module, graph, loop, block) && !isSkippedOnlyByData(graph, block))
      continue;
    const bool isInBody = graph.dominates(counter.body, block);
    for (ValueId value : module[block].instructions) {
      const Instruction& instruction = module[value];
      const bool isExit =
          instruction.op == Op::Branch && std::ranges::any_of(instruction.targets, leaves);
      if ((isExit || instruction.op == Op::Check) && value != counter.branch &&
          canDecide(instruction, isInBody))
        checks.push_back(value);
      if (isInBody && elementAccessOf(instruction) && isLinear(instruction.operands[1]) &&
          !isInvariant(instruction.operands[1]))
        strides.push_back(value);
    }
  }
}

bool LoopSurvey::leavesEarly() const {
  const auto isWayOut = [&](BlockId arm) {
    return !loop.contains(arm) && !analysis::isRare(*module_, arm);
  };
  return std::ranges::any_of(loop.blocks, [&](BlockId block) {
    return module_->terminatorOf(block) != counter.branch &&
           std::ranges::any_of(module_->successorsOf(block), isWayOut);
  });
}

/// Making an array raw takes as long as the array is, which only a loop that goes on to its end is
/// sure to repay.
void LoopSurvey::findRawArrays() {
  const Module& module = *module_;
  if (leavesEarly() ||
      !std::ranges::all_of(taggedArrays, [&](ValueId array) { return isInvariant(array); }))
    return;
  for (ValueId value : strides) {
    const ValueId array = rootOf(module[value].operands[0]);
    if (elementAccessOf(module[value])->raw && isInvariant(array) && !taggedArrays.contains(array))
      rawArrays.try_emplace(array);
  }
  for (ValueId value : accesses_) {
    const Instruction& access = module[value];
    const auto found = rawArrays.find(rootOf(access.operands[0]));
    if (found == rawArrays.end())
      continue;
    const bool wantsFloat = access.type.is(Kind::Float) ||
                            (access.type.mayBe(Kind::Float) && testedForFloat_.contains(value));
    if (elementAccessOf(access)->raw && (elementAccessOf(access)->stores || wantsFloat))
      found->second.push_back(value);
    else
      rawArrays.erase(found);
  }
}

size_t LoopSurvey::gain() const {
  if (strides.empty())
    return 0;
  size_t total = strides.size() + (kGainOfCheck * checks.size());
  for (const std::vector<ValueId>& accesses : std::views::values(rawArrays))
    total += kGainOfRawAccess * accesses.size();
  return total;
}

} // namespace ingot::passes

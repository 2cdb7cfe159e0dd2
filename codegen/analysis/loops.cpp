#include "codegen/analysis/loops.h"

#include "codegen/analysis/queries.h"
#include "frontend/ir/arithmetic.h"

#include <algorithm>
#include <cmath>

namespace ingot::analysis {
namespace {

using namespace ir;

struct Comparison {
  enum class Relation : uint8_t { Less, LessOrEqual, Equal };
  Primitive primitive;
  Relation relation;
  bool isFloat;
};
using enum Comparison::Relation;

constexpr std::array kComparisons = {
    Comparison{Primitive::FixnumLess, Less, false},
    Comparison{Primitive::FixnumLessOrEqual, LessOrEqual, false},
    Comparison{Primitive::FixnumEqual, Equal, false},
    Comparison{Primitive::FloatLess, Less, true},
    Comparison{Primitive::FloatLessOrEqual, LessOrEqual, true},
    Comparison{Primitive::FloatEqual, Equal, true},
};

/// Fills in the step, if every trip adds or subtracts the same.
bool findStep(const Module& module, const Loop& loop, Counter& counter) {
  for (ValueId jump : loop.backJumps) {
    const Instruction& next =
        module[withoutAliases(module, module[jump].operands[counter.position])];
    const RingOperation* operation = ringOperationOf(
        next, counter.isFloat ? &RingOperation::onFloats : &RingOperation::onFixnums);
    if (operation != &kAddition && operation != &kSubtraction)
      return false;
    const bool subtracts = operation == &kSubtraction;
    ValueId counted = withoutAliases(module, next.operands[0]);
    ValueId step = withoutAliases(module, next.operands[1]);
    if (!subtracts && step == counter.parameter)
      std::swap(counted, step);
    if (counted != counter.parameter ||
        (counter.step && (counter.step != step || counter.subtractsStep != subtracts)))
      return false;
    counter.step = step;
    counter.subtractsStep = subtracts;
  }
  return true;
}

/// Tries one side of the comparison that a branch makes.
std::optional<Counter> counterTestedBy(const Module& module, const Loop& loop, ValueId branch,
                                       size_t side) {
  const Instruction& test = module[module[branch].operands[0]];
  const auto* comparison =
      std::ranges::find(kComparisons, test.primitive(), &Comparison::primitive);
  if (test.op != Op::Primitive || comparison == kComparisons.end())
    return std::nullopt;
  const ValueList& parameters = module[loop.header].parameters;
  const auto parameter = std::ranges::find(parameters, withoutAliases(module, test.operands[side]));
  if (parameter == parameters.end())
    return std::nullopt;

  const bool staysIfTrue = loop.contains(module[branch].targets[0]);
  Counter counter = {.parameter = *parameter,
                     .position = static_cast<size_t>(parameter - parameters.begin()),
                     .isFloat = comparison->isFloat,
                     .branch = branch,
                     .body = module[branch].targets[staysIfTrue ? 0 : 1],
                     .limit = test.operands[1 - side]};
  if (!findStep(module, loop, counter))
    return std::nullopt;
  if (comparison->relation != Equal) {
    counter.countsDown = (side == 0) != staysIfTrue;
    counter.reachesLimit = (comparison->relation == LessOrEqual) == staysIfTrue;
    return counter;
  }
  const int64_t step = wholeConstant(module, counter.step).value_or(0);
  counter.countsDown = (step < 0) != counter.subtractsStep;
  counter.mustMeetLimit = true;
  return !staysIfTrue && std::abs(step) == 1 ? std::optional(counter) : std::nullopt;
}

} // namespace

std::optional<Loop> innermostLoopAt(const Module& module, const FlowGraph& graph, BlockId header,
                                    size_t mostBlocks) {
  if (!graph.isHeader(header) || graph.membersOf(header).size() > mostBlocks)
    return std::nullopt;
  const BlockList& members = graph.membersOf(header);
  for (BlockId block : std::span(members).subspan(1))
    for (BlockId predecessor : graph.predecessors(block))
      if (graph.position(predecessor) >= graph.position(block))
        return std::nullopt;

  Loop loop = {.header = header,
               .blocks = {members.begin(), members.end()},
               .members = {members.begin(), members.end()}};
  for (BlockId from : graph.predecessors(header))
    (loop.contains(from) ? loop.backJumps : loop.entries).push_back(module.terminatorOf(from));
  return loop;
}

bool isOnEveryTrip(const Module& module, const FlowGraph& graph, const Loop& loop, BlockId block) {
  return std::ranges::all_of(
      loop.backJumps, [&](ValueId jump) { return graph.dominates(block, module[jump].block); });
}

std::optional<Counter> counterOf(const Module& module, const FlowGraph& graph, const Loop& loop) {
  const auto leaves = [&](BlockId arm) { return !loop.contains(arm) && !isRare(module, arm); };
  for (BlockId block : loop.blocks) {
    const ValueId branch = module.terminatorOf(block);
    if (module[branch].op != Op::Branch || std::ranges::none_of(module[branch].targets, leaves) ||
        !isOnEveryTrip(module, graph, loop, block))
      continue;
    for (size_t side : {0, 1})
      if (std::optional<Counter> counter = counterTestedBy(module, loop, branch, side))
        return counter;
  }
  return std::nullopt;
}

std::optional<int64_t> wholeConstant(const Module& module, ValueId value) {
  const Constant* constant = module.asConstant(value);
  if (constant && constant->kind == Kind::Fixnum)
    return constant->scalar;
  if (!constant || constant->kind != Kind::Float)
    return std::nullopt;
  const double number = constant->asFloat();
  const bool isWhole = std::abs(number) <= kMaxIndex && number == std::trunc(number);
  return isWhole ? std::optional(static_cast<int64_t>(number)) : std::nullopt;
}

} // namespace ingot::analysis

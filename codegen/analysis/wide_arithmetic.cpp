// This is an analysis of demanded bits. Each value that could wrap starts with no demand, and
// sweeps from the last instruction to the first raise that until every user is content.
#include "codegen/analysis/wide_arithmetic.h"

#include "codegen/analysis/integer_bounds.h"
#include "codegen/analysis/queries.h"
#include "frontend/ir/flow_graph.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace ingot::analysis {
namespace {

using namespace ir;

constexpr int kWordBits = 64;
constexpr int kAllBits = kWordBits + 1;
/// A longer shift to the left might have to fail.
constexpr int64_t kLongestShift = 1 << 16;
/// Below this modulus, the product of two residues is a fixnum.
constexpr int64_t kLeastLargeModulus = 1 << 30;

class Demands {
public:
  Demands(const Module& module, FunctionId function, Integers integers)
      : module_(module), function_(function), integers_(integers) {}

  WideArithmetic run() {
    if (selectBackwards(module_, function_, reduces).empty())
      return {};
    findCandidates();
    if (demands_.empty())
      return {};
    std::unordered_set<BlockId> ignored;
    for (BlockId block : module_[function_].blocks)
      if (integers_ == Integers::HopedFor && isRare(module_, block))
        ignored.insert(block);
    const std::vector<ValueId> backwards = selectBackwards(
        module_, function_, [&](const Instruction& user) { return !ignored.contains(user.block); });
    for (bool hasGrown = true; hasGrown;) {
      hasGrown = false;
      for (ValueId user : backwards)
        hasGrown |= demandOperands(user);
    }

    WideArithmetic found;
    for (auto [value, bits] : demands_)
      if (bits <= kWordBits)
        found.wrapping.insert(value);
    for (ValueId user : backwards)
      for (ValueId operand : module_[user].operands)
        if (demands_.contains(operand))
          ++useCounts_[operand];
    for (ValueId user : backwards) {
      if (std::set<ValueId> parts = congruentPartsOf(module_[user]); !parts.empty())
        found.congruences.emplace(user, std::move(parts));
      else if (std::optional<ReducedProduct> product = productDividedBy(module_[user]);
               product && followsOnce(module_[user].block, module_[product->product].block))
        found.products.emplace(user, *product);
    }
    return found;
  }

private:
  static bool divides(const Instruction& instruction) {
    return instruction.is(Primitive::NumberModulo) || instruction.is(Primitive::NumberRemainder);
  }

  static bool reduces(const Instruction& instruction) {
    return divides(instruction) || instruction.is(Primitive::IntegerAnd);
  }

  bool isInteger(ValueId value) const {
    const Type& type = module_[value].type;
    return integers_ == Integers::Known ? type.is(kIntegers) : type.mayBe(kIntegers);
  }

  /// A fixnum or a word is always computed in full.
  bool mayWrap(ValueId value) const {
    const Type& type = module_[value].type;
    return isInteger(value) && type.mayBe(Kind::Bignum) && !type.isWord();
  }

  bool passesIntegers(const Instruction& test) const {
    return module_[test.test()].contains(kIntegers);
  }

  bool isCandidate(const Instruction& instruction) const {
    if (instruction.op == Op::Narrow || instruction.op == Op::Check)
      return passesIntegers(instruction) && isInteger(instruction.operands[0]);
    if (instruction.op != Op::Primitive ||
        !std::ranges::all_of(instruction.operands, [&](ValueId each) { return isInteger(each); }))
      return false;
    switch (instruction.primitive()) {
    case Primitive::NumberAdd:
    case Primitive::NumberSubtract:
    case Primitive::NumberMultiply:
    case Primitive::IntegerAnd:
    case Primitive::IntegerOr:
    case Primitive::IntegerXor:
      return true;
    case Primitive::IntegerShift:
      return Type(Range{-kWordBits, kLongestShift}).contains(module_[instruction.operands[1]].type);
    default:
      return false;
    }
  }

  void findCandidates() {
    for (BlockId block : module_[function_].blocks) {
      if (block != module_[function_].entry())
        for (ValueId parameter : module_[block].parameters)
          if (mayWrap(parameter))
            demands_[parameter] = 0;
      for (ValueId value : module_[block].instructions)
        if (mayWrap(value) && isCandidate(module_[value]))
          demands_[value] = 0;
    }
  }

  int demandOn(ValueId value) const {
    const auto found = demands_.find(value);
    return found == demands_.end() ? kAllBits : found->second;
  }

  /// How many low bits of an operand a user needs.
  int demandOf(ValueId user, size_t operand) const {
    const Instruction& instruction = module_[user];
    if (instruction.op == Op::Jump)
      return demandOn(module_[instruction.targets[0]].parameters[operand]);
    if (instruction.op == Op::Is || instruction.op == Op::Exclude)
      return passesIntegers(instruction) ? 0 : kAllBits;
    if (instruction.is(Primitive::IntegerAnd) &&
        module_[instruction.operands[1 - operand]].type.isWord())
      return boundsOf(module_, instruction.operands[1 - operand]).bits();
    if (const std::optional<Int128> mask = maskOfDivision(module_, instruction))
      return Bounds(0, *mask).bits();
    return std::min(demandOn(user) + droppedBits(user), kAllBits);
  }

  /// How far to the right a value that could wrap may have been shifted.
  int droppedBits(ValueId value) const {
    if (!module_[value].is(Primitive::IntegerShift) || !demands_.contains(value))
      return 0;
    const int64_t lowestCount = module_[module_[value].operands[1]].type.range().low;
    return static_cast<int>(std::max<int64_t>(-lowestCount, 0));
  }

  /// Tells whether that raised any demand.
  bool demandOperands(ValueId user) {
    bool hasGrown = false;
    const ValueList& operands = module_[user].operands;
    for (size_t i = 0; i < operands.size(); ++i) {
      const auto found = demands_.find(operands[i]);
      if (found == demands_.end() || demandOf(user, i) <= found->second)
        continue;
      // A word that is shifted to the right has zeros in place of the bits from beyond it.
      const int demand = demandOf(user, i);
      found->second = demand + droppedBits(operands[i]) <= kWordBits ? demand : kAllBits;
      hasGrown = true;
    }
    return hasGrown;
  }

  bool isSoleUseOf(ValueId value, Primitive primitive) const {
    return module_[value].is(primitive) && demands_.contains(value) && useCounts_.at(value) == 1 &&
           demandOn(value) == kAllBits;
  }

  /// Whether one block cannot run again until the other, which dominates it, has.
  bool followsOnce(BlockId later, BlockId earlier) {
    if (later != earlier && !graph_)
      graph_.emplace(module_, function_);
    while (graph_ && later != earlier && graph_->predecessors(later).size() == 1)
      later = graph_->predecessors(later).front();
    return later == earlier;
  }

  bool isModuloByLargeWord(const Instruction& division) const {
    if (!divides(division) || !module_[division.operands[1]].type.isWord())
      return false;
    return boundsOf(module_, division.operands[1]).low >= kLeastLargeModulus &&
           (division.is(Primitive::NumberModulo) ||
            boundsOf(module_, division.operands[0]).low >= 0);
  }

  std::set<ValueId> congruentPartsOf(const Instruction& division) {
    if (!isModuloByLargeWord(division))
      return {};
    std::set<ValueId> parts;
    for (std::vector<ValueId> pending = {division.operands[0]}; !pending.empty();) {
      const ValueId value = pending.back();
      pending.pop_back();
      const bool isPart = isSoleUseOf(value, Primitive::NumberAdd) ||
                          isSoleUseOf(value, Primitive::NumberSubtract) ||
                          isSoleUseOf(value, Primitive::NumberMultiply);
      if (isPart && followsOnce(division.block, module_[value].block)) {
        parts.insert(value);
        std::ranges::copy(module_[value].operands, std::back_inserter(pending));
      }
    }
    return parts;
  }

  std::optional<ReducedProduct> productDividedBy(const Instruction& division) const {
    if (!divides(division))
      return std::nullopt;
    const ValueId dividend = division.operands[0];
    if (isSoleUseOf(dividend, Primitive::NumberMultiply))
      return ReducedProduct{.product = dividend};
    const bool mayBeLarge = boundsOf(module_, division.operands[1]).high >= kLeastLargeModulus;
    if (isSoleUseOf(dividend, Primitive::NumberAdd) ||
        (mayBeLarge && isSoleUseOf(dividend, Primitive::NumberSubtract)))
      for (ValueId term : module_[dividend].operands)
        if (isSoleUseOf(term, Primitive::NumberMultiply))
          return ReducedProduct{.product = term, .sum = dividend};
    return std::nullopt;
  }

  const Module& module_;
  FunctionId function_;
  Integers integers_;
  /// For each value that could wrap.
  std::unordered_map<ValueId, int> demands_;
  std::unordered_map<ValueId, size_t> useCounts_;
  std::optional<FlowGraph> graph_;
};

} // namespace

std::set<ValueId> WideArithmetic::members() const {
  std::set<ValueId> all = wrapping;
  for (const ReducedProduct& dividend : std::views::values(products))
    all.insert({dividend.product, dividend.sum ? dividend.sum : dividend.product});
  for (const std::set<ValueId>& parts : std::views::values(congruences))
    all.insert(parts.begin(), parts.end());
  return all;
}

std::optional<Int128> maskOfDivision(const Module& module, const Instruction& instruction) {
  const bool floors = instruction.is(Primitive::NumberModulo);
  if (!floors && !instruction.is(Primitive::NumberRemainder))
    return std::nullopt;
  if (!module[instruction.operands[1]].type.is(kIntegers) ||
      (!floors && boundsOf(module, instruction.operands[0]).low < 0))
    return std::nullopt;
  const Bounds divisor = boundsOf(module, instruction.operands[1]);
  const Int128 mask = divisor.low - 1;
  const bool isPowerOfTwo = divisor.low == divisor.high && mask >= 0 && (mask & divisor.low) == 0;
  return isPowerOfTwo && mask <= UINT64_MAX ? std::optional(mask) : std::nullopt;
}

WideArithmetic findWideArithmetic(const Module& module, FunctionId function, Integers integers) {
  return Demands(module, function, integers).run();
}

} // namespace ingot::analysis

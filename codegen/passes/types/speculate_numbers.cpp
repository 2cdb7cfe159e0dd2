// A function with much generic arithmetic is made to assume that its numbers are of the kinds that
// were guessed, and that no fixnum overflows. Each assumption is a *guard*, which on failure leaves
// for a fallback copy of the function. So the fast code has no joins with slow paths, and the next
// inference finds plain fixnums and floats in it:
//
//   %sum = number_add %a, %b     =>     branch (is [fixnum] %a), ..., ^leave
//                                       branch (fixnum_sum_fits %a, %b), ..., ^leave
//                                       %sum = fixnum_add %a, %b
//
// A value is guarded where it is defined, and so outside the loops that use it, unless it seems to
// be a number only at times. A parameter is guarded by the callers, if they are all known, so it is
// passed unboxed and recursion tests nothing.
//
// Code that changes nothing can run twice. So the guards with no effect between them share one way
// out, on which the copy takes over from the first of them.
//
// The copy of a function that starts with a long loop finishes only the trip that failed.
//
// Arithmetic on a float and a number that is at times exact assumes only that the result is a
// float. What meets words of 64 bits is assumed to be one. Arithmetic that `computeInWords` will
// take may overflow.
#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/heat.h"
#include "codegen/analysis/number_guesses.h"
#include "codegen/analysis/queries.h"
#include "codegen/analysis/wide_arithmetic.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/fallback.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/arithmetic.h"
#include "frontend/ir/flow_graph.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

constexpr size_t kMaxFunctionSize = 2500;
constexpr size_t kSmallFunctionSize = 100;
/// The copy must be paid for: there must be one operation that gains for this many instructions.
constexpr size_t kInstructionsPerGain = 40;
/// Past this size, the operations must be denser in proportion.
constexpr size_t kOrdinarySize = 400;
/// Each guard passes all live values to the copy, so with many of both the code grows as a square.
constexpr size_t kMaxLiveValues = 100;
/// An operation in a loop counts this many times.
constexpr size_t kLoopWeight = 4;

/// Here and below, the kind Bignum stands for any word.
Type typeFor(Kind kind) {
  return kind == Kind::Bignum ? Type::word() : kind;
}

ValueId emitTest(Builder& builder, ValueId value, Kind kind) {
  return kind == Kind::Bignum ? builder.primitive(Primitive::IsWord, {value})
                              : builder.is(value, kind);
}

struct Assumption {
  ValueId value;
  Kind kind;
};

/// What is assumed just before one instruction.
struct Guard {
  std::vector<Assumption> assumptions;
  /// Set if the instruction is arithmetic that must not overflow.
  const RingOperation* operation = nullptr;
  /// Set if it is arithmetic that must have a float among its operands: the form for two.
  std::optional<Primitive> onFloats;
};

struct Plan {
  std::map<ValueId, Guard> guards;
  /// The kinds that the callers test for, by the position of the parameter.
  std::map<size_t, Kind> parameters;
};

using Guesses = SideTable<ValueId, analysis::NumberGuess>;

class Planner {
public:
  Planner(const Module& module, const Guesses& guesses, FunctionId function, bool callersAreKnown,
          bool runsOnce)
      : module_(module), guesses_(guesses), function_(function), callersAreKnown_(callersAreKnown),
        runsOnce_(runsOnce) {}

  std::optional<Plan> run() {
    const size_t size = analysis::sizeOf(module_, function_);
    overflowing_ =
        analysis::findWideArithmetic(module_, function_, analysis::Integers::HopedFor).members();
    survey();
    if (gain_ < 2 || gain_ * kInstructionsPerGain < std::max(size, size * size / kOrdinarySize))
      return std::nullopt;
    for (ValueId operation : operations_)
      planOperation(operation);
    for (ValueId index : indices_)
      assumeEarly(analysis::withoutAliases(module_, index));
    return std::move(plan_);
  }

private:
  /// None unless the guess is definite, and possible.
  std::optional<Kind> kindOf(ValueId value) const {
    const Type& type = module_[value].type;
    const ValueId root = analysis::withoutAliases(module_, value);
    if (overflowing_.contains(root) && (module_[root].op != Op::Parameter || type.is(kIntegers)))
      return std::nullopt;
    if (type.needsWord())
      return Kind::Bignum;
    if (guesses_[root].kinds == kIntegers && type.contains(kWordBignums))
      return analysis::isGenericArithmetic(module_[root]) ? std::nullopt
                                                          : std::optional(Kind::Bignum);
    KindSet kinds = type.kinds() & KindSet{Kind::Fixnum, Kind::Float};
    // A literal ratio is guessed to be either, as it is there to be mixed with floats.
    if (kinds.size() > 1 || (type.mayBe(Kind::Ratio) && guesses_[root].leansToFloat()))
      kinds = guesses_[root].kinds - Kind::Bignum;
    return kinds.size() == 1 ? std::optional(kinds.first()) : std::nullopt;
  }

  bool isKnownAs(ValueId value, Kind kind) const {
    return typeFor(kind).contains(module_[value].type);
  }

  void survey() {
    const analysis::Nesting nesting(module_, function_);
    // The guesses say what it is, directly or through its own operands.
    const auto isForeseen = [&](ValueId operand) {
      const ValueId root = analysis::withoutAliases(module_, operand);
      return kindOf(operand) || overflowing_.contains(root) || guesses_[root].kinds == kIntegers;
    };
    ValueId previous;
    analysis::forEachInstruction(
        module_, function_, [&](ValueId value, const Instruction& instruction) {
          if (previous)
            next_[previous] = value;
          previous = value;
          if (instruction.op == Op::Jump)
            jumps_[instruction.targets[0]].push_back(value);
          bool repeats = nesting.depthOf(instruction.block) > 0;
          if (repeats && instruction.op == Op::Check &&
              module_[instruction.test()].is(Kind::Fixnum))
            indices_.push_back(instruction.operands[0]);
          if (!analysis::isGenericArithmetic(instruction) || (runsOnce_ && !repeats))
            return;
          operations_.insert(value);
          if (floatFormOf(value) || std::ranges::all_of(instruction.operands, isForeseen))
            gain_ += repeats ? kLoopWeight : 1;
        });
  }

  const RingOperation* checkedFormOf(ValueId value) const {
    const Instruction& instruction = module_[value];
    const RingOperation* found = ringOperationOf(instruction, &RingOperation::generic);
    bool applies = found != nullptr && !overflowing_.contains(value) &&
                   kindOf(instruction.operands[0]) == Kind::Fixnum &&
                   kindOf(instruction.operands[1]) == Kind::Fixnum;
    return applies ? found : nullptr;
  }

  /// None unless an operand is likely to be a float, and some operand has no definite guess.
  std::optional<Primitive> floatFormOf(ValueId value) const {
    const Instruction& instruction = module_[value];
    const RingOperation* ring = ringOperationOf(instruction, &RingOperation::generic);
    if (!ring && !instruction.is(Primitive::NumberDivide))
      return std::nullopt;
    const auto isOpen = [&](ValueId operand) {
      const ValueId root = analysis::withoutAliases(module_, operand);
      return !kindOf(operand) && guesses_[root].kinds == KindSet{Kind::Fixnum, Kind::Float};
    };
    const auto isLikelyFloat = [&](ValueId operand) {
      const bool leans = guesses_[analysis::withoutAliases(module_, operand)].leansToFloat();
      return kindOf(operand) == Kind::Float || (leans && module_[operand].type.mayBe(Kind::Float));
    };
    if (std::ranges::none_of(instruction.operands, isOpen) ||
        std::ranges::none_of(instruction.operands, isLikelyFloat))
      return std::nullopt;
    return ring ? ring->onFloats : Primitive::FloatDivide;
  }

  void planOperation(ValueId value) {
    const Instruction& operation = module_[value];
    if (const std::optional<Primitive> onFloats = floatFormOf(value))
      plan_.guards[value].onFloats = onFloats;
    if (const RingOperation* checked = checkedFormOf(value))
      plan_.guards[value].operation = checked;
    for (ValueId operand : operation.operands) {
      std::optional<Kind> kind = kindOf(operand);
      if (!kind)
        continue;
      bool isSettled = assumeEarly(analysis::withoutAliases(module_, operand));
      // The unchecked operation relies on its own tests, which fold away if they are redundant.
      if (checkedFormOf(value) || !(isSettled || isKnownAs(operand, *kind)))
        plan_.guards[value].assumptions.push_back({operand, *kind});
    }
  }

  /// Tries to make a value's guess hold from its definition on, and tells whether it then does.
  bool assumeEarly(ValueId value) {
    const Instruction& definition = module_[value];
    std::optional<Kind> kind = kindOf(value);
    if (kind && isKnownAs(value, *kind))
      return true;
    if (!kind || guesses_[value].mayBeOther || definition.op == Op::Constant)
      return false;
    auto [entry, isNew] = isSettled_.try_emplace(value, true);
    if (!isNew)
      return entry->second;

    if (definition.op == Op::Parameter)
      return isSettled_[value] = assumeParameter(value, *kind);
    if (!isResultOfPlannedOperation(value))
      plan_.guards[next_[value]].assumptions.push_back({value, *kind});
    return true;
  }

  bool isResultOfPlannedOperation(ValueId value) const {
    if (!operations_.contains(value))
      return false;
    std::optional<Kind> left = kindOf(module_[value].operands[0]);
    std::optional<Kind> right = kindOf(module_[value].operands[1]);
    return checkedFormOf(value) || floatFormOf(value) ||
           (left && right && (left == Kind::Float || right == Kind::Float));
  }

  bool assumeParameter(ValueId value, Kind kind) {
    const Block& block = module_[module_[value].block];
    size_t position = std::ranges::find(block.parameters, value) - block.parameters.begin();
    if (module_[value].block != module_[function_].entry()) {
      bool areSettled = true;
      for (ValueId jump : jumps_[module_[value].block]) {
        ValueId argument = module_[jump].operands[position];
        if (kindOf(argument) != kind)
          areSettled = false;
        else if (!assumeEarly(analysis::withoutAliases(module_, argument)))
          plan_.guards[jump].assumptions.push_back({argument, kind});
      }
      return areSettled;
    }
    if (callersAreKnown_)
      plan_.parameters[position] = kind;
    else
      plan_.guards[block.instructions.front()].assumptions.push_back({value, kind});
    return true;
  }

  const Module& module_;
  const Guesses& guesses_;
  FunctionId function_;
  bool callersAreKnown_;
  bool runsOnce_;

  std::set<ValueId> operations_;
  std::set<ValueId> overflowing_;
  std::vector<ValueId> indices_;
  size_t gain_ = 0;
  IdMap<ValueId, ValueId> next_;
  std::unordered_map<BlockId, std::vector<ValueId>> jumps_;
  std::unordered_map<ValueId, bool> isSettled_;
  Plan plan_;
};

/// Moves an instruction and those after it to a new block, which the old one jumps to.
BlockId splitBefore(Module& module, ValueId value) {
  BlockId block = module[value].block;
  BlockId rest = module.addBlock(module[block].function, module[block].name);
  ValueList& instructions = module[block].instructions;
  auto first = std::ranges::find(instructions, value);
  module[rest].instructions.assign(first, instructions.end());
  instructions.erase(first, instructions.end());
  for (ValueId moved : module[rest].instructions)
    module[moved].block = rest;
  Builder(module, block, module[value].site).jump(rest);
  return rest;
}

/// Goes on in a new block if the condition holds.
void require(Builder& builder, ValueId condition, BlockId leave) {
  Builder::Arms arms = builder.branch(condition);
  builder.moveTo(arms.whenFalse);
  builder.jump(leave);
  builder.moveTo(arms.whenTrue);
}

/// Gives two operands as floats, or leaves unless their arithmetic is that of floats.
ValueList emitAsFloats(Builder& builder, ValueId left, ValueId right, BlockId leave) {
  Module& module = builder.module();
  const BlockId floats = builder.addBlock("floats");
  for (int i = 0; i < 2; ++i)
    module[module.addParameter(floats)].type = Kind::Float;
  const auto convert = [&](ValueId other) {
    require(builder, builder.primitive(Primitive::MixesAsFloat, {other}), leave);
    return builder.primitive(Primitive::NumberToFloat, {other});
  };

  const Builder::Arms first = builder.branch(builder.is(left, Kind::Float));
  builder.moveTo(first.whenFalse);
  require(builder, builder.is(right, Kind::Float), leave);
  builder.jump(floats, {convert(left), builder.narrow(right, Kind::Float)});
  builder.moveTo(first.whenTrue);
  const ValueId leftFloat = builder.narrow(left, Kind::Float);
  const Builder::Arms second = builder.branch(builder.is(right, Kind::Float));
  builder.moveTo(second.whenTrue);
  builder.jump(floats, {leftFloat, builder.narrow(right, Kind::Float)});
  builder.moveTo(second.whenFalse);
  builder.jump(floats, {leftFloat, convert(right)});
  builder.moveTo(floats);
  return module[floats].parameters;
}

/// Puts a guard in place of the jump that ends `block`, which leads to the guarded instruction.
void emitGuard(Module& module, BlockId block, ValueId guarded, const Guard& guard, BlockId leave) {
  Instruction& instruction = module[guarded];
  module[block].instructions.pop_back();
  Builder builder(module, block, instruction.site);

  for (auto [value, kind] : guard.assumptions)
    require(builder, emitTest(builder, value, kind), leave);
  if (guard.operation) {
    require(builder, builder.primitive(guard.operation->fits, instruction.operands), leave);
    instruction.become(guard.operation->onFixnums);
    instruction.type = instruction.type & Kind::Fixnum;
  } else if (guard.onFloats) {
    instruction.operands =
        emitAsFloats(builder, instruction.operands[0], instruction.operands[1], leave);
    instruction.become(*guard.onFloats);
    instruction.type = Kind::Float;
  }
  builder.jump(instruction.block);
}

/// Whether an instruction that has run once can do so again, unseen and at little cost.
bool mayRunAgain(const Instruction& instruction) {
  if (instruction.op != Op::Primitive)
    return !instruction.acts() || instruction.isTerminator() || instruction.op == Op::Check;
  const Effect effect = infoOf(instruction.primitive()).effect;
  return effect == Effect::Pure || effect == Effect::Reads ||
         analysis::isGenericArithmetic(instruction);
}

/// A guarded instruction, and the one from which the copy is to run if its guard fails. That is
/// guarded too.
struct Retry {
  ValueId guarded;
  ValueId start;
};

/// In the order of the code.
std::vector<Retry> findRetries(const Module& module, FunctionId function, const Plan& plan) {
  const FlowGraph graph(module, function);
  std::vector<Retry> retries;
  // A block that has not been visited has none, so none is carried into a loop.
  IdMap<BlockId, ValueId> startsAtEnd;
  for (BlockId block : graph.blocks()) {
    const BlockList& before = graph.predecessors(block);
    ValueId start = before.empty() ? ValueId() : startsAtEnd[before.front()];
    if (std::ranges::any_of(before, [&](BlockId from) { return startsAtEnd[from] != start; }))
      start = {};
    for (ValueId value : module[block].instructions) {
      if (plan.guards.contains(value)) {
        start = start ? start : value;
        retries.push_back({value, start});
      }
      if (!mayRunAgain(module[value]))
        start = {};
    }
    startsAtEnd[block] = start;
  }
  return retries;
}

/// Gives up, having only split some blocks, if too many values are live.
std::optional<Fallback> carryOut(Module& module, FunctionId function, const Plan& plan,
                                 const std::optional<analysis::Restart>& restart) {
  std::vector<BlockId> resumable;
  if (!plan.parameters.empty())
    resumable.push_back(module[function].entry());
  const std::vector<Retry> retries = findRetries(module, function, plan);
  IdMap<ValueId, BlockId> guardBlocks;
  for (auto [guarded, start] : retries) {
    guardBlocks[guarded] = module[guarded].block;
    const BlockId rest = splitBefore(module, guarded);
    if (guarded == start)
      resumable.push_back(rest);
  }
  orderBlocks(module, function);
  if (Fallback::widthFor(module, function, resumable) > kMaxLiveValues)
    return std::nullopt;

  Fallback fallback(module, function, resumable, restart);
  IdMap<ValueId, BlockId> waysOut;
  for (auto [guarded, start] : retries) {
    if (guarded == start) {
      waysOut[start] = module.addBlock(function, "leave");
      Builder builder(module, waysOut[start], module[start].site);
      fallback.resume(builder, module[start].block);
    }
    emitGuard(module, guardBlocks[guarded], guarded, plan.guards.at(guarded), waysOut[start]);
  }
  orderBlocks(module, function);
  return fallback;
}

void guardCall(Module& module, ValueId value, const Plan& plan, const Fallback& fallback) {
  Expansion expansion(module, value);
  Builder& builder = expansion.builder();
  BlockId otherwise = builder.addBlock("otherwise");
  Instruction fast = expansion.original();
  for (auto [position, kind] : plan.parameters) {
    Builder::Arms arms = builder.branch(emitTest(builder, fast.operands[position], kind));
    builder.moveTo(arms.whenFalse);
    builder.jump(otherwise);
    builder.moveTo(arms.whenTrue);
    fast.operands[position] = builder.narrow(fast.operands[position], typeFor(kind));
  }
  expansion.yield(builder.append(std::move(fast)));

  Instruction slow = expansion.original();
  fallback.redirect(slow);
  builder.moveTo(otherwise);
  expansion.yield(builder.append(std::move(slow)));
}

bool isCandidate(const Module& module, FunctionId function, size_t largest) {
  // A wrapper that was not inlined is called with numbers of every kind.
  return !module[function].prefersInlining && analysis::sizeOf(module, function) <= largest &&
         !analysis::selectBackwards(module, function, analysis::isGenericArithmetic).empty();
}

void speculate(Module& module, size_t largest) {
  std::vector<FunctionId> candidates = module.liveFunctions();
  std::erase_if(candidates, [&](FunctionId each) { return !isCandidate(module, each, largest); });
  if (candidates.empty())
    return;

  const Guesses guesses = analysis::guessNumbers(module);
  const analysis::FunctionUses uses = analysis::findFunctionUses(module);
  const SideTable<FunctionId, analysis::Heat> heat = analysis::estimateHeat(module, uses);
  std::unordered_map<FunctionId, std::pair<Plan, Fallback>> versions;
  for (FunctionId function : candidates) {
    // Short calls of a function soon bring it back to its fast version anyway.
    const bool runsOnce = heat[function].atEntry == 0;
    const bool restarts = runsOnce || !analysis::findDeepDoubts(module, function, guesses).empty();
    const auto restart = restarts ? analysis::findRestart(module, function) : std::nullopt;
    if (restart)
      analysis::allowRestart(module, function, *restart);
    std::optional<Plan> plan =
        Planner(module, guesses, function, !uses[function].isValue, runsOnce).run();
    if (!plan || (plan->guards.empty() && plan->parameters.empty()))
      continue;
    if (std::optional<Fallback> fallback = carryOut(module, function, *plan, restart))
      versions.try_emplace(function, *plan, std::move(*fallback));
  }

  auto needsGuard = [&](const Instruction& call) {
    auto version = call.op == Op::CallDirect ? versions.find(call.function()) : versions.end();
    return version != versions.end() && !version->second.first.parameters.empty();
  };
  for (FunctionId function : module.liveFunctions()) {
    const std::vector<ValueId> calls = analysis::selectBackwards(module, function, needsGuard);
    for (ValueId call : calls) {
      const auto& [plan, fallback] = versions.at(module[call].function());
      guardCall(module, call, plan, fallback);
    }
    if (!calls.empty())
      orderBlocks(module, function);
  }
}

} // namespace

void speculateNumbers(Module& module) {
  speculate(module, kMaxFunctionSize);
}

void speculateSparingly(Module& module) {
  speculate(module, kSmallFunctionSize);
}

} // namespace ingot::passes

#include "runtime/eval/registers.h"

#include <algorithm>
#include <queue>

namespace ingot::eval {

using ir::BlockId;
using ir::Op;
using ir::ValueId;

void Registers::Life::include(Position position) {
  start = std::min(start, position);
  end = std::max(end, position);
}

uint32_t Registers::allocate(ir::FunctionId function) {
  function_ = function;
  position_ = 0;
  values_.clear();
  loops_.clear();
  stores_.clear();

  const std::vector<BlockId>& blocks = scopes_.of(function).blocks;
  for (const BlockId block : blocks)
    number(block);
  extendOverLoops();
  for (const auto pass : {&Registers::shareLoads, &Registers::shareStores,
                          &Registers::shareArguments, &Registers::dropNeedlessMoves}) {
    for (const BlockId block : blocks)
      (this->*pass)(block);
  }
  return scan();
}

ValueId Registers::homeOf(ValueId root) const {
  return lives_[root].home ? lives_[root].home : root;
}

ValueId Registers::variableOf(ValueId step) const {
  const ir::Instruction& instruction = module_[step];
  const bool isAccess = instruction.op == Op::Load || instruction.op == Op::Store;
  const ValueId cell = isAccess ? scopes_.rootOf(instruction.operands[0]) : step;
  return scopes_.isVariable(cell) ? cell : ValueId();
}

bool Registers::isStoredBetween(ValueId variable, Position after, Position before) {
  const std::vector<Position>& stores = stores_[variable];
  const auto next = std::ranges::upper_bound(stores, after);
  return next != stores.end() && *next < before;
}

void Registers::share(ValueId value, ValueId home) {
  lives_[value].home = home;
  const Life life = lives_[value];
  lives_[home].include(life.start);
  lives_[home].include(life.end);
}

void Registers::define(ValueId value, Position position) {
  values_.push_back(value);
  Life& life = lives_[value];
  life.definition = position;
  life.include(position);
  life.include(position + 1);
}

void Registers::number(BlockId block) {
  blocks_[block].position = position_ += 2;
  for (const ValueId parameter : module_[block].parameters)
    define(parameter, position_);

  bool followsClosure = false;
  for (const ValueId step : module_[block].instructions) {
    if (!scopes_.isNeeded(step))
      continue;
    blocks_[block].steps.push_back(step);
    const ir::Instruction& instruction = module_[step];

    // A run of closures is one step, which reads its captures after it has written its results.
    const bool isClosure = instruction.op == Op::Closure;
    if (!isClosure || !followsClosure)
      position_ += 2;
    followsClosure = isClosure;
    scopes_.forEachUse(instruction, [&](ValueId root) {
      if (module_.ownerOf(root) == function_)
        lives_[root].include(position_ + (isClosure ? 1 : 0));
    });

    if (scopes_.rootOf(step) == step && !instruction.isTerminator())
      define(step, position_);
    lives_[step].definition = position_;
    if (const ValueId variable = variableOf(step); variable && instruction.op != Op::Load)
      stores_[variable].push_back(position_);
  }

  if (const ir::Instruction& jump = module_[module_.terminatorOf(block)]; jump.op == Op::Jump) {
    for (const ValueId parameter : module_[jump.targets[0]].parameters)
      lives_[parameter].include(position_);
    if (const Position header = blocks_[jump.targets[0]].position; header != 0)
      loops_.emplace_back(header, position_ + 1);
  }
}

/// What is alive on the way into a loop is alive all through it.
void Registers::extendOverLoops() {
  for (const ValueId value : values_) {
    Life& life = lives_[value];
    const auto first =
        std::ranges::upper_bound(loops_, life.end, {}, &std::pair<Position, Position>::second);
    // A value that crosses no block's start, as most do, cannot enter a loop.
    if (life.end - life.start <= 2)
      continue;
    for (const auto [header, end] : std::span(first, loops_.end())) {
      if (life.start < header && header <= life.end)
        life.end = end;
    }
  }
}

void Registers::shareLoads(BlockId block) {
  for (const ValueId step : stepsOf(block)) {
    const ValueId variable = module_[step].op == Op::Load ? variableOf(step) : ValueId();
    if (variable && !isStoredBetween(variable, lives_[step].start, lives_[step].end))
      share(step, variable);
  }
}

/// A value that is stored as soon as it exists may as well be computed in place.
void Registers::shareStores(BlockId block) {
  const std::vector<ValueId>& steps = stepsOf(block);
  for (size_t i = 0; i < steps.size(); ++i) {
    const ValueId variable = module_[steps[i]].op == Op::Load ? ValueId() : variableOf(steps[i]);
    if (!variable)
      continue;
    const ValueId value = scopes_.rootOf(module_[steps[i]].operands.back());
    const ir::Instruction& source = module_[value];
    const bool isFresh = i == 0 ? source.op == Op::Parameter && source.block == block &&
                                      block != module_[function_].entry()
                                : value == steps[i - 1] && source.op != Op::Closure;
    if (isFresh && !lives_[value].home &&
        !isStoredBetween(variable, lives_[steps[i]].definition, lives_[value].end))
      share(value, variable);
  }
}

void Registers::shareArguments(BlockId block) {
  const ir::Instruction& jump = module_[module_.terminatorOf(block)];
  if (jump.op != Op::Jump || jump.operands.empty())
    return;
  for (const ValueId step : stepsOf(block)) {
    const Position position = lives_[step].definition;
    scopes_.forEachUse(module_[step], [&](ValueId root) {
      if (module_.ownerOf(root) == function_)
        lives_[homeOf(root)].lastRead = position;
    });
  }

  for (size_t i = 0; i < jump.operands.size(); ++i) {
    const ValueId value = scopes_.rootOf(jump.operands[i]);
    const ValueId target = homeOf(module_[jump.targets[0]].parameters[i]);
    const ir::Instruction& source = module_[value];
    if (source.block != block || source.op == Op::Parameter || source.op == Op::Closure ||
        scopes_.useCount(value) != 1 || lives_[value].home)
      continue;
    if (const Position lastRead = lives_[target].lastRead; lastRead <= lives_[value].definition)
      share(value, target);
  }
}

void Registers::dropNeedlessMoves(BlockId block) {
  std::erase_if(blocks_[block].steps, [this](ValueId step) {
    const ValueId variable = variableOf(step);
    const ir::Instruction& access = module_[step];
    return variable &&
           homeOf(access.op == Op::Load ? step : scopes_.rootOf(access.operands.back())) ==
               variable;
  });
}

/// The function's parameters start first, and so get the first registers, in order.
uint32_t Registers::scan() {
  std::erase_if(values_, [this](ValueId value) { return homeOf(value) != value; });
  std::ranges::sort(values_, {},
                    [this](ValueId value) { return std::pair(lives_[value].start, value); });

  using Lease = std::pair<Position, uint32_t>;
  std::priority_queue<Lease, std::vector<Lease>, std::greater<>> leases;
  for (const ValueId value : values_) {
    Life& life = lives_[value];
    life.index = leases.size();
    if (!leases.empty() && leases.top().first <= life.start) {
      life.index = leases.top().second;
      leases.pop();
    }
    leases.emplace(life.end, life.index);
  }
  return leases.size();
}

} // namespace ingot::eval

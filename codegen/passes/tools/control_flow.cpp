#include "codegen/passes/tools/control_flow.h"

#include "codegen/analysis/operation_types.h"
#include "codegen/analysis/queries.h"

#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

void findJumps(const Module& module, FunctionId function, Jumps& jumps) {
  for (BlockId block : module[function].blocks)
    jumps[block].clear();
  for (BlockId block : module[function].blocks)
    if (ValueId last = module.terminatorOf(block); module[last].op == Op::Jump)
      jumps[module[last].targets[0]].push_back(last);
}

bool removeTrivialParameters(Module& module, BlockId block, std::span<const ValueId> jumps,
                             Substitution& substitution) {
  ValueList& parameters = module[block].parameters;
  size_t kept = 0;
  for (size_t i = 0; i < parameters.size(); ++i) {
    ValueId only;
    bool varies = false;
    for (ValueId jump : jumps) {
      ValueId argument = substitution.resolve(module[jump].operands[i]);
      module[jump].operands[kept] = argument;
      if (argument == parameters[i])
        continue;
      varies |= only && argument != only;
      only = argument;
    }
    if (varies)
      parameters[kept++] = parameters[i];
    else
      substitution.replace(parameters[i], only);
  }
  for (ValueId jump : jumps)
    module[jump].operands.resize(kept);
  bool hasRemoved = kept < parameters.size();
  parameters.resize(kept);
  return hasRemoved;
}

void absorbSuccessors(Module& module, BlockId block, Jumps& jumps) {
  ValueList& instructions = module[block].instructions;
  while (!instructions.empty() && module[instructions.back()].op == Op::Jump) {
    BlockId next = module[instructions.back()].targets[0];
    if (jumps[next].size() > 1)
      return;
    instructions.pop_back();
    for (ValueId value : std::exchange(module[next].instructions, {})) {
      module[value].block = block;
      instructions.push_back(value);
    }
  }
}

/// Counts the uses of a function's values when first asked about that function.
class UseCounts {
public:
  explicit UseCounts(const Module& module) : module_(module) {}

  uint32_t of(ValueId value) {
    count(module_.ownerOf(value));
    return counts_[value];
  }

private:
  void count(FunctionId outermost) {
    for (SmallVector<FunctionId, 8> pending = {outermost}; !pending.empty();) {
      const FunctionId function = pending.back();
      pending.pop_back();
      if (std::exchange(isCounted_[function], true))
        continue;
      analysis::forEachInstruction(module_, function, [&](ValueId, const Instruction& user) {
        for (ValueId operand : user.operands)
          ++counts_[operand];
        if (user.op == Op::Closure)
          pending.push_back(user.function());
      });
    }
  }

  const Module& module_;
  SideTable<FunctionId, bool> isCounted_;
  SideTable<ValueId, uint32_t> counts_;
};

/// The test that a block applies to its parameter, if it does nothing else.
std::optional<Type> soleTest(const Module& module, const Block& block) {
  if (block.parameters.size() != 1 || block.instructions.size() > 2)
    return std::nullopt;
  const Instruction& branch = module[block.instructions.back()];
  if (branch.op != Op::Branch)
    return std::nullopt;
  ValueId condition = branch.operands[0];
  if (block.instructions.size() == 1 && condition == block.parameters[0])
    return Kind::True;
  bool testsParameter =
      module[condition].op == Op::Is && module[condition].operands[0] == block.parameters[0];
  if (block.instructions.size() == 2 && testsParameter)
    return module[module[condition].test()];
  return std::nullopt;
}

/// Whether the parameter and the outcome of such a block are used only for its branch.
bool isSelfContained(const Module& module, const Block& block, UseCounts& uses) {
  ValueId condition = module[block.instructions.back()].operands[0];
  return uses.of(block.parameters[0]) == 1 && uses.of(condition) == 1;
}

bool threadThrough(Module& module, BlockId block, const Type& test,
                   std::span<const ValueId> jumps) {
  Instruction& branch = module[module.terminatorOf(block)];
  std::array<BlockId, 2> arms = branch.targets;
  for (ValueId id : jumps) {
    Instruction& jump = module[id];
    Type outcome = analysis::outcomeOfTest(module[jump.operands[0]].type, test);
    if (outcome.kinds().size() != 1)
      continue;
    size_t arm = outcome.is(Kind::True) ? 0 : 1;
    if (branch.targets[arm] == arms[arm]) {
      branch.targets[arm] = module.addBlock(module[block].function, module[arms[arm]].name);
      Builder(module, branch.targets[arm], branch.site).jump(arms[arm]);
    }
    jump.targets[0] = arms[arm];
    jump.operands.clear();
  }
  return branch.targets != arms;
}

} // namespace

bool tidyBlocks(Module& module, FunctionId function, Substitution& substitution, Jumps& jumps) {
  findJumps(module, function, jumps);
  bool hasReplaced = false;
  for (bool changed = true; changed; hasReplaced |= changed) {
    changed = false;
    for (BlockId block : module[function].blocks)
      if (block != module[function].entry() && !module[block].parameters.empty())
        changed |= removeTrivialParameters(module, block, jumps[block], substitution);
  }
  for (BlockId block : module[function].blocks)
    absorbSuccessors(module, block, jumps);
  std::erase_if(module[function].blocks,
                [&](BlockId block) { return module[block].instructions.empty(); });
  return hasReplaced;
}

bool threadJumps(Module& module, std::span<const FunctionId> functions, Jumps& jumps) {
  UseCounts uses(module);
  bool anyChanged = false;
  for (FunctionId function : functions) {
    std::vector<std::pair<BlockId, Type>> tests;
    for (BlockId block : module[function].blocks)
      if (std::optional<Type> test = soleTest(module, module[block]);
          test && isSelfContained(module, module[block], uses))
        tests.emplace_back(block, *test);
    if (tests.empty())
      continue;

    findJumps(module, function, jumps);
    bool changed = false;
    for (const auto& [block, test] : tests)
      changed |= threadThrough(module, block, test, jumps[block]);
    if (changed) {
      orderBlocks(module, function);
      noteChange(module, function);
    }
    anyChanged |= changed;
  }
  return anyChanged;
}

} // namespace ingot::passes

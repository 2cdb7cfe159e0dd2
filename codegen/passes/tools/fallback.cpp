// With several entrances, a definition in the copy no longer dominates its uses. So every block
// that can be jumped to takes all its live values as parameters, and `simplify` removes the
// needless ones.
#include "codegen/passes/tools/fallback.h"

#include "codegen/analysis/queries.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/flow_graph.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <set>

namespace ingot::passes {
namespace {

using namespace ir;
using LiveValues = std::unordered_map<BlockId, std::set<ValueId>>;
using Renaming = std::unordered_map<ValueId, ValueId>;

/// The values from other blocks that are live at the start of each block.
LiveValues findLiveValues(const Module& module, FunctionId function,
                          const std::optional<analysis::Restart>& restart = {}) {
  std::vector<std::pair<BlockId, ValueId>> needs;
  for (size_t i = 0; restart && i < restart->positions.size(); ++i)
    if (!restart->positions[i])
      needs.emplace_back(restart->header, module.parametersOf(function)[i]);
  analysis::forEachInstruction(module, function, [&](ValueId, const Instruction& instruction) {
    for (ValueId operand : instruction.operands)
      if (!module.asConstant(operand))
        needs.emplace_back(instruction.block, operand);
  });

  FlowGraph graph(module, function);
  LiveValues live;
  while (!needs.empty()) {
    auto [block, value] = needs.back();
    needs.pop_back();
    if (module[value].block != block && live[block].insert(value).second)
      for (BlockId predecessor : graph.predecessors(block))
        needs.emplace_back(predecessor, value);
  }
  return live;
}

class FallbackCopier {
public:
  FallbackCopier(Module& module, LiveValues& live, FunctionId copy,
                 const std::optional<analysis::Restart>& restart)
      : module_(module), live_(live), copy_(copy), restart_(restart) {}

  BlockId twinOf(BlockId block) {
    BlockId& twin = twins_[block];
    if (!twin)
      twin = module_.addBlock(copy_, module_[block].name);
    return twin;
  }

  /// Blocks come in reverse postorder.
  void copy(BlockId block) {
    BlockId twin = twinOf(block);
    Renaming names;
    if (auto inherited = armNames_.extract(block)) {
      for (ValueId value : live_[block])
        names[value] = inherited.mapped().at(value);
    } else {
      for (ValueId value : module_[block].parameters)
        names[value] = addParameter(twin, value);
      for (ValueId value : live_[block])
        names[value] = addParameter(twin, value);
    }

    for (ValueId value : module_[block].instructions) {
      Instruction instruction = module_[value];
      if (instruction.op == Op::Jump)
        for (ValueId carried : live_[instruction.targets[0]])
          instruction.operands.push_back(carried);
      for (ValueId& operand : instruction.operands)
        if (!module_.asConstant(operand))
          operand = names.at(operand);
      if (restart_ && std::ranges::count(restart_->backJumps, value) > 0)
        return callOriginal(*restart_, block, instruction.operands, names);
      for (size_t i = 0; i < instruction.successors().size(); ++i) {
        if (instruction.op == Op::Branch)
          armNames_[instruction.targets[i]] = names;
        instruction.targets[i] = twinOf(instruction.targets[i]);
      }
      names[value] = createIn(module_, twin, std::move(instruction));
      module_[twin].instructions.push_back(names[value]);
    }
  }

private:
  void callOriginal(const analysis::Restart& restart, BlockId block,
                    std::span<const ValueId> carried, const Renaming& names) {
    const FunctionId original = module_[block].function;
    std::vector<ValueId> arguments;
    for (ValueId parameter : module_.parametersOf(original)) {
      const std::optional<size_t> position = restart.positions[arguments.size()];
      arguments.push_back(position ? carried[*position] : names.at(parameter));
    }
    Builder builder(module_, twinOf(block), {});
    continueIn(builder, original, arguments);
  }

  ValueId addParameter(BlockId twin, ValueId value) {
    ValueId parameter = module_.addParameter(twin, module_[value].name);
    module_[parameter].type = module_[value].type;
    return parameter;
  }

  Module& module_;
  LiveValues& live_;
  FunctionId copy_;
  const std::optional<analysis::Restart>& restart_;
  std::unordered_map<BlockId, BlockId> twins_;
  /// An arm of a branch goes on with the names of the block before it.
  std::unordered_map<BlockId, Renaming> armNames_;
};

} // namespace

Fallback::Fallback(Module& module, FunctionId function, std::span<const BlockId> resumable,
                   const std::optional<analysis::Restart>& restart)
    : module_(module) {
  LiveValues live = findLiveValues(module, function, restart);
  size_t mostValues = 0;
  for (BlockId block : resumable) {
    Entrance entrance = {static_cast<uint32_t>(entrances_.size()), module[block].parameters};
    entrance.values.insert(entrance.values.end(), live[block].begin(), live[block].end());
    mostValues = std::max(mostValues, entrance.values.size());
    entrances_[block] = std::move(entrance);
  }

  const Function& original = module[function];
  copy_ = module.addFunction({.name = original.name + ".generic",
                              .span = original.span,
                              .arity = {.required = static_cast<uint32_t>(1 + mostValues)},
                              .isLibrary = original.isLibrary,
                              .isCold = true});
  FallbackCopier copier(module, live, copy_, restart);
  for (BlockId block : original.blocks)
    copier.copy(block);

  Builder builder(module, copy_);
  const ValueList& parameters = module.parametersOf(copy_);
  builder.name(parameters[0], "entrance");
  for (BlockId block : resumable) {
    const Entrance& entrance = entrances_[block];
    BlockId next;
    if (block != resumable.back()) {
      ValueId number = module.fixnum(entrance.number);
      Builder::Arms arms =
          builder.branch(builder.primitive(Primitive::Same, {parameters[0], number}));
      builder.moveTo(arms.whenTrue);
      next = arms.whenFalse;
    }
    // The entrances share their parameters, so each must say what it knows of them.
    std::vector<ValueId> arguments;
    arguments.reserve(entrance.values.size());
    for (ValueId value : entrance.values)
      arguments.push_back(builder.narrow(parameters[1 + arguments.size()], module[value].type));
    builder.jump(copier.twinOf(block), arguments);
    builder.moveTo(next);
  }
  orderBlocks(module, copy_);
}

size_t Fallback::widthFor(const Module& module, FunctionId function,
                          std::span<const BlockId> resumable) {
  LiveValues live = findLiveValues(module, function);
  size_t width = 0;
  for (BlockId block : resumable)
    width = std::max(width, module[block].parameters.size() + live[block].size());
  return width;
}

std::vector<ValueId> Fallback::argumentsFor(BlockId block, std::span<const ValueId> values) const {
  std::vector<ValueId> arguments = {module_.fixnum(entrances_.at(block).number)};
  arguments.insert(arguments.end(), values.begin(), values.end());
  arguments.resize(module_[copy_].arity.required, module_.absent());
  return arguments;
}

void Fallback::resume(Builder& builder, BlockId block) const {
  continueIn(builder, copy_, argumentsFor(block, entrances_.at(block).values));
}

void Fallback::redirect(Instruction& call) const {
  call.operands = argumentsFor(module_[call.function()].entry(), call.operands);
  call.immediate = copy_.index;
}

} // namespace ingot::passes

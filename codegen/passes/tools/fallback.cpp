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

/// Shares the copy's parameters among its entrances. Inference would confuse two arrays that came
/// through one, and then neither might be raw. So they are kept apart while there is room.
class SlotChooser {
public:
  SlotChooser(const Module& module, size_t mostValues)
      : module_(module), mostSlots_(mostValues + kMostExtraSlots) {}

  size_t slotCount() const { return arrays_.size(); }

  std::vector<size_t> choose(const ValueList& values) {
    std::vector<size_t> slots;
    for (const ValueId value : values) {
      const auto isFree = [&](size_t slot) { return !std::ranges::count(slots, slot); };
      const auto suits = [&](size_t slot) { return isFree(slot) && !wouldConfuse(slot, value); };
      const auto all = std::views::iota(size_t{0}, slotCount() + 1);
      size_t slot = *std::ranges::find_if(all, suits);
      if (slot == mostSlots_)
        slot = *std::ranges::find_if(all, isFree);
      if (slot == slotCount())
        arrays_.emplace_back();
      if (!arrays_[slot] && module_[value].type.mayBe(kArrays))
        arrays_[slot] = value;
      slots.push_back(slot);
    }
    return slots;
  }

private:
  static constexpr size_t kMostExtraSlots = 4;
  static constexpr KindSet kArrays = {Kind::Vector, Kind::List};

  /// Of two values that may each be anything, little is known as it is.
  bool wouldConfuse(size_t slot, ValueId value) const {
    const ValueId held = slot < slotCount() ? arrays_[slot] : ValueId();
    if (!held || !module_[value].type.mayBe(kArrays) ||
        analysis::withoutAliases(module_, held) == analysis::withoutAliases(module_, value))
      return false;
    return module_[held].type.is(kArrays | kSingletons) ||
           module_[value].type.is(kArrays | kSingletons);
  }

  const Module& module_;
  size_t mostSlots_;
  /// For each slot, the first of its values that may be an array.
  std::vector<ValueId> arrays_;
};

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
      const bool restarts = restart_ && std::ranges::count(restart_->backJumps, value) > 0;
      if (restarts)
        instruction.operands = analysis::restartArguments(module_, *restart_, value);
      else if (instruction.op == Op::Jump)
        for (ValueId carried : live_[instruction.targets[0]])
          instruction.operands.push_back(carried);
      for (ValueId& operand : instruction.operands)
        if (!module_.asConstant(operand))
          operand = names.at(operand);
      if (restarts) {
        Builder builder(module_, twin, {});
        return continueIn(builder, module_[block].function, std::move(instruction.operands));
      }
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
    Entrance entrance = {.number = static_cast<uint32_t>(entrances_.size()),
                         .values = module[block].parameters};
    entrance.values.insert(entrance.values.end(), live[block].begin(), live[block].end());
    mostValues = std::max(mostValues, entrance.values.size());
    entrances_[block] = std::move(entrance);
  }

  SlotChooser chooser(module, mostValues);
  for (BlockId block : resumable)
    entrances_[block].slots = chooser.choose(entrances_[block].values);

  const Function& original = module[function];
  copy_ = module.addFunction({.name = original.name + ".generic",
                              .span = original.span,
                              .arity = {.required = static_cast<uint32_t>(1 + chooser.slotCount())},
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
    for (size_t i = 0; i < entrance.values.size(); ++i)
      arguments.push_back(
          builder.narrow(parameters[1 + entrance.slots[i]], module[entrance.values[i]].type));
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
  const Entrance& entrance = entrances_.at(block);
  std::vector<ValueId> arguments(module_[copy_].arity.required, module_.absent());
  arguments[0] = module_.fixnum(entrance.number);
  for (size_t i = 0; i < values.size(); ++i)
    arguments[1 + entrance.slots[i]] = values[i];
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

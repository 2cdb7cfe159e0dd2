#include "frontend/jellyfish/activities.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace ingot::jellyfish {
namespace {

/// A call saves whatever it may bind, and the trail only what it does.
constexpr size_t kMaxSavedNames = 12;

} // namespace

void Activities::noteLookup(ActivityId activity, std::string_view name) {
  names_[name].readers.push_back(activity);
}

void Activities::noteBinding(ActivityId activity, std::string_view name, ValueId instruction) {
  names_[name].bindings.push_back({activity, instruction});
}

void Activities::noteCall(ActivityId caller, ActivityId callee, ValueId open, ValueId close) {
  activities_[callee].callers.push_back(caller);
  frames_.push_back({callee, open, close});
}

void Activities::noteSharing(ActivityId caller, ActivityId callee) {
  activities_[callee].callers.push_back(caller);
  activities_[callee].lenders.push_back(caller);
}

/// In ascending order, with the starts.
std::vector<ActivityId> Activities::reach(std::vector<ActivityId> starts,
                                          std::vector<ActivityId> Activity::* edges) const {
  std::vector<ActivityId> reached;
  SideTable<ActivityId, bool> isReached;
  for (std::vector<ActivityId> pending = std::move(starts); !pending.empty();) {
    const ActivityId activity = pending.back();
    pending.pop_back();
    if (std::exchange(isReached[activity], true))
      continue;
    reached.push_back(activity);
    const std::vector<ActivityId>& next = activities_[activity].*edges;
    pending.insert(pending.end(), next.begin(), next.end());
  }
  std::ranges::sort(reached);
  return reached;
}

void Activities::dropUnseenBindings(Name& name) {
  const std::vector<ActivityId> lookers = reach(name.readers, &Activity::callers);
  for (const auto [activity, instruction] : name.bindings)
    isNeedless_[instruction] = !std::ranges::binary_search(lookers, activity);
  std::erase_if(name.bindings, [&](Binding binding) { return isNeedless_[binding.instruction]; });
}

bool Activities::trySaving(Unit& unit, std::string_view text, const Name& name) {
  // `symbols` needs the name's owner, and a piece binds on the trail.
  const Facts& facts = unit.facts;
  if (facts.listsBindings() || (facts.evaluatesBindings() && facts[text].isQuoted))
    return false;

  const auto binders = name.bindings | std::views::transform(&Binding::activity);
  const std::vector<ActivityId> savers =
      reach({binders.begin(), binders.end()}, &Activity::lenders);
  const auto canSave = [&](ActivityId activity) {
    return !activities_[activity].isStandIn && saved_[activity].size() < kMaxSavedNames;
  };
  if (!std::ranges::all_of(savers, canSave))
    return false;

  const ir::GlobalId global = unit.global(text);
  for (const ActivityId saver : savers)
    saved_[saver].push_back(global);
  for (const Binding& binding : name.bindings) {
    ir::Instruction& call = unit.module[binding.instruction];
    call.op = ir::Op::SetGlobal;
    call.immediate = global.index;
    call.operands = {call.operands.back()};
    call.type = Kind::Unspecified;
  }
  return true;
}

void Activities::optimize(Unit& unit) {
  for (auto& [text, name] : names_) {
    if (!name.bindings.empty())
      dropUnseenBindings(name);
    if (name.bindings.empty() || trySaving(unit, text, name))
      continue;
    for (const Binding& binding : name.bindings)
      trailUsers_.push_back(binding.activity);
  }

  const std::vector<ActivityId> framed = reach(trailUsers_, &Activity::lenders);
  for (const Frame& frame : frames_) {
    for (const ValueId instruction : {frame.open, frame.close})
      isNeedless_[instruction] = !std::ranges::binary_search(framed, frame.callee);
  }
  rewrite(unit.module);
}

/// A frame is closed in the block that opens it, or in one that was made later.
void Activities::rewrite(ir::Module& module) {
  std::unordered_map<ValueId, const Frame*> frameOf;
  for (const Frame& frame : frames_)
    frameOf[frame.open] = frameOf[frame.close] = &frame;

  std::map<std::pair<const Frame*, ir::GlobalId>, ValueId> savedValues;
  for (const ir::BlockId block : module.blocks.ids()) {
    for (const ValueId value : std::exchange(module[block].instructions, {})) {
      if (!isNeedless_[value])
        module[block].instructions.push_back(value);
      if (!frameOf.contains(value))
        continue;
      const Frame* frame = frameOf[value];
      ir::Builder code(module, block, module[value].site);
      for (const ir::GlobalId global : saved_[frame->callee]) {
        if (value == frame->open)
          savedValues[{frame, global}] = code.getGlobal(global);
        else
          code.setGlobal(global, savedValues[{frame, global}]);
      }
    }
  }
}

} // namespace ingot::jellyfish

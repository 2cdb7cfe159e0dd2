// An object's *birth* is the last point before everything that lets it escape. Loads and stores
// before its birth become SSA values, and its `make` moves to the birth, if there is one:
//
//   %p = make Point(absent, absent)
//   store .x %p, %a                          %p = make Point(%a, %b)
//   store .y %p, %b                  =>      return %p
//   return %p
//
// The SSA form is crude, with a parameter at every join in the object's lifetime. `simplify`
// removes the needless ones.
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/memory/timeline.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/flow_graph.h"

#include <algorithm>
#include <map>
#include <set>

namespace ingot::passes {
namespace {

using namespace ir;

/// Each frees one more pair of a list that is taken apart where it is made.
constexpr int kMostReplacingRounds = 8;

struct Uses {
  /// Loads and stores of its fields, in the order of the code.
  ValueList accesses;
  ValueList escapes;
  bool isCaptured = false;
};

class Replacer {
public:
  explicit Replacer(Module& module) : module_(module), control_(module) {
    analysis::forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
      timeline_.append(value, control_.mayReturnAgain(instruction));
      if (instruction.op == Op::Store)
        isStored_[instruction.field()] = true;
      for (size_t i = 0; i < instruction.operands.size(); ++i)
        if (module[instruction.operands[i]].op == Op::Make)
          recordUse(instruction.operands[i], value, i);
    });
  }

  /// Tells whether a pair that was held by another may now be replaced too.
  bool run() {
    for (FunctionId function : module_.liveFunctions()) {
      graph_.reset();
      // Last first, so that an object is dealt with before those that it holds.
      auto isMake = [](const Instruction& instruction) { return instruction.op == Op::Make; };
      for (ValueId object : analysis::selectBackwards(module_, function, isMake))
        if (!hasNewUses_[object] && uses_.contains(object) && !usesOf(object).accesses.empty())
          replace(object);
      moveBirths(function);
    }
    substitution_.applyTo(module_);
    return hasFreedPair_;
  }

private:
  void recordUse(ValueId object, ValueId user, size_t operand) {
    const Instruction& instruction = module_[user];
    bool isAccess = operand == 0 && (instruction.op == Op::Load || instruction.op == Op::Store) &&
                    indexOf(object, instruction.field()) < module_[object].operands.size();
    Uses& uses = uses_[object];
    (isAccess ? uses.accesses : uses.escapes).push_back(user);
    uses.isCaptured |= module_.ownerOf(user) != module_.ownerOf(object);
  }

  const Uses& usesOf(ValueId object) const { return *uses_.find(object); }

  size_t indexOf(ValueId object, FieldId field) const {
    const std::vector<FieldId>& fields = module_[module_[object].layout()].fields;
    return std::ranges::find(fields, field) - fields.begin();
  }

  const FlowGraph& graphFor(ValueId object) {
    if (!graph_)
      graph_.emplace(module_, module_.ownerOf(object));
    return *graph_;
  }

  /// The uses recorded for an object that is passed on in a new way are no longer all of them.
  ValueId passOn(ValueId value) {
    value = substitution_.resolve(value);
    hasNewUses_[value] = true;
    return value;
  }

  void replace(ValueId object) {
    const Uses& uses = usesOf(object);
    std::set<size_t> stored;
    for (ValueId access : uses.accesses)
      if (module_[access].op == Op::Store)
        stored.insert(indexOf(object, module_[access].field()));
    if (!stored.empty() && !uses.isCaptured && promote(object, stored))
      return;

    // A field that never changes can be forwarded anywhere, even into a nested function.
    bool isTuple = module_[module_[object].layout()].kind == Kind::Tuple;
    for (ValueId access : uses.accesses) {
      FieldId field = module_[access].field();
      bool othersMayStore = !isTuple && (module_[field].isShared || isStored_[field]);
      size_t index = indexOf(object, field);
      if (stored.contains(index) || (!uses.escapes.empty() && othersMayStore))
        continue;
      const ValueId held = passOn(module_[object].operands[index]);
      substitution_.replace(access, held);
      hasFreedPair_ |= field == module_.cdrField() && module_[held].op == Op::Make;
    }
  }

  /// The instruction before which the object must exist, if there is one.
  ValueId findBirth(ValueId object) {
    const ValueList& escapes = usesOf(object).escapes;
    if (escapes.empty())
      return {};
    BlockId block = module_[escapes.front()].block;
    for (ValueId escape : escapes)
      block = graphFor(object).commonDominator(block, module_[escape].block);
    return module_[escapes.front()].block == block ? escapes.front() : module_.terminatorOf(block);
  }

  bool follows(ValueId later, ValueId earlier) {
    if (module_[later].block == module_[earlier].block)
      return timeline_[later] >= timeline_[earlier];
    return graphFor(later).dominates(module_[earlier].block, module_[later].block);
  }

  /// The blocks that start with the object waiting for one of `users`, or nothing if on the way to
  /// one it could have been born already, or a call could return again.
  std::optional<std::set<BlockId>> findLifetime(ValueId object, ValueList users, ValueId birth) {
    std::set<BlockId> lifetime;
    for (size_t next = 0, direct = users.size(); next < users.size(); ++next) {
      BlockId block = module_[users[next]].block;
      bool isHome = block == module_[object].block;
      uint32_t from = timeline_[isHome ? object : module_[block].instructions.front()];
      uint32_t to = timeline_[users[next]] + (next < direct ? 0 : 1);
      if (timeline_.hasReentry(from, to) ||
          (birth && timeline_[birth] >= from && timeline_[birth] < to))
        return std::nullopt;
      if (!isHome && lifetime.insert(block).second)
        for (BlockId predecessor : graphFor(object).predecessors(block))
          users.push_back(module_.terminatorOf(predecessor));
    }
    return lifetime;
  }

  bool promote(ValueId object, const std::set<size_t>& stored) {
    ValueId birth = findBirth(object);
    ValueList events = usesOf(object).accesses;
    if (birth) {
      events.eraseIf([&](ValueId access) { return follows(access, birth); });
      if (events.empty())
        return false;
      events.push_back(birth);
    }
    std::optional<std::set<BlockId>> lifetime = findLifetime(object, events, birth);
    if (!lifetime)
      return false;

    std::map<uint32_t, std::pair<BlockId, std::vector<ValueId>>> blocks;
    auto entryFor = [&](BlockId block) -> std::vector<ValueId>& {
      auto& entry = blocks[graphFor(object).position(block)];
      entry.first = block;
      return entry.second;
    };
    entryFor(module_[object].block);
    for (BlockId block : *lifetime)
      entryFor(block);
    for (ValueId event : events)
      entryFor(module_[event].block).push_back(event);

    std::map<BlockId, ValueList> atEnd;
    const ValueList initial = module_[object].operands;
    for (const auto& [block, blockEvents] : std::views::values(blocks)) {
      ValueList fields = initial;
      if (lifetime->contains(block) && isJoin(object, block))
        for (size_t index : stored)
          fields[index] = module_.addParameter(block, fieldName(object, index));
      else if (lifetime->contains(block))
        fields = atEnd[graphFor(object).predecessors(block).front()];
      for (ValueId event : blockEvents)
        apply(object, event, event == birth, fields);
      atEnd[block] = std::move(fields);
    }

    for (BlockId block : *lifetime)
      if (isJoin(object, block))
        for (BlockId predecessor : graphFor(object).predecessors(block))
          for (size_t index : stored)
            module_[module_.terminatorOf(predecessor)].operands.push_back(
                passOn(atEnd[predecessor][index]));
    if (!birth)
      substitution_.replace(object, module_.absent());
    return true;
  }

  bool isJoin(ValueId object, BlockId block) {
    return graphFor(object).predecessors(block).size() > 1;
  }

  const std::string& fieldName(ValueId object, size_t index) const {
    return module_[module_[module_[object].layout()].fields[index]].name;
  }

  void apply(ValueId object, ValueId event, bool isBirth, ValueList& fields) {
    const Instruction& instruction = module_[event];
    if (isBirth) {
      std::ranges::transform(fields, module_[object].operands.begin(),
                             [&](ValueId field) { return passOn(field); });
      births_[event].push_back(object);
      isMoved_[object] = true;
    } else if (instruction.op == Op::Load) {
      substitution_.replace(event, passOn(fields[indexOf(object, instruction.field())]));
    } else {
      fields[indexOf(object, instruction.field())] = passOn(instruction.operands[1]);
      substitution_.replace(event, module_.absent());
    }
  }

  void moveBirths(FunctionId function) {
    if (births_.empty())
      return;
    for (BlockId block : module_[function].blocks) {
      std::vector<ValueId> instructions;
      for (ValueId value : module_[block].instructions) {
        if (auto born = births_.find(value); born != births_.end())
          instructions.insert(instructions.end(), born->second.begin(), born->second.end());
        if (!isMoved_[value])
          instructions.push_back(value);
      }
      for (ValueId value : instructions)
        module_[value].block = block;
      module_[block].instructions = instructions;
    }
    births_.clear();
  }

  Module& module_;
  analysis::HiddenControl control_;
  Substitution substitution_;
  std::optional<FlowGraph> graph_;

  IdMap<ValueId, Uses> uses_;
  SideTable<FieldId, bool> isStored_;
  Timeline timeline_;

  SideTable<ValueId, bool> hasNewUses_;
  bool hasFreedPair_ = false;
  /// The objects to make before each instruction.
  std::unordered_map<ValueId, std::vector<ValueId>> births_;
  SideTable<ValueId, bool> isMoved_;
};

} // namespace

void replaceScalars(Module& module) {
  for (int round = 1; Replacer(module).run() && round < kMostReplacingRounds; ++round)
    removeUnusedCode(module);
}

} // namespace ingot::passes

// A value whose type is all floats, all booleans or all of 64 unsigned bits is held raw wherever it
// merges or is kept. Fixnums stay tagged, since arithmetic and its overflow checks work on their
// words as they are. A tagged value is unboxed once, where it is defined. A raw one is boxed where
// it is needed, because boxing a float may allocate.
//
// A field or a join that usually holds a float is `either`, so that its other values cost only
// where they occur.
#include "codegen/analysis/queries.h"
#include "codegen/analysis/usual_floats.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

Representation representationFor(const Type& type) {
  if (type.is(Kind::Float))
    return Representation::Float;
  if (type.needsWord())
    return Representation::Word;
  return type.is(kBooleans) ? Representation::Bool : Representation::Tagged;
}

/// In memory booleans gain nothing from being raw.
Representation storedRepresentationFor(const Type& type) {
  return type.is(kBooleans) ? Representation::Tagged : representationFor(type);
}

void chooseForStorage(Module& module) {
  for (GlobalId id : module.globals.ids())
    module[id].representation = storedRepresentationFor(module[id].type);
  for (FieldId id : module.fields.ids())
    if (Field& field = module[id]; field.mayBeRaw())
      field.representation = storedRepresentationFor(field.type);
}

void chooseForSignatures(Module& module) {
  SideTable<TailGroupId, Type> groupResults;
  groupResults[kUniversalTailGroup] = Type::any();
  for (FunctionId id : module.liveFunctions())
    if (TailGroupId group = module[id].tailGroup)
      groupResults[group] = groupResults[group] | module[id].resultType.kinds();

  for (FunctionId id : module.liveFunctions()) {
    Function& function = module[id];
    function.resultRepresentation = representationFor(
        function.tailGroup ? groupResults[function.tailGroup] : function.resultType);
    for (BlockId block : function.blocks)
      for (ValueId parameter : module[block].parameters)
        module[parameter].representation = representationFor(module[parameter].type);
  }
}

/// What a loop counts with `index_add` stays plain.
void chooseForCounters(Module& module) {
  analysis::forEachInstruction(module, [&](ValueId, const Instruction& jump) {
    for (size_t i = 0; jump.op == Op::Jump && i < jump.operands.size(); ++i) {
      Instruction& parameter = module[module[jump.targets[0]].parameters[i]];
      if (module[jump.operands[i]].is(Primitive::IndexAdd) && parameter.type.is(Kind::Fixnum))
        parameter.representation = Representation::Int;
    }
  });
}

void chooseForUsualFloats(Module& module) {
  const analysis::UsualFloats usual = analysis::findUsualFloats(module);
  for (FieldId field : usual.fields)
    module[field].representation = Representation::Either;
  for (ValueId parameter : usual.parameters)
    module[parameter].representation = Representation::Either;
}

class RepresentationConverter {
public:
  RepresentationConverter(Module& module, FunctionId function)
      : module_(module), function_(function) {}

  void run() {
    analysis::forEachInstruction(module_, function_, [&](ValueId, Instruction& instruction) {
      instruction.representation = module_.givenRepresentation(instruction);
    });
    for (BlockId block : module_[function_].blocks) {
      converted_.clear();
      for (ValueId value : std::exchange(module_[block].instructions, {}))
        convertOperands(value);
    }
    for (BlockId block : module_[function_].blocks)
      placeUnboxings(block);
  }

private:
  void convertOperands(ValueId value) {
    Instruction& user = module_[value];
    for (size_t i = 0; i < user.operands.size(); ++i) {
      Representation needed = module_.neededRepresentation(user, i);
      Instruction& operand = module_[user.operands[i]];
      if (operand.representation == needed)
        continue;
      operand.frame = Frame::Kept; // Only a call outside a tail group can differ from its return.
      user.operands[i] = convert(user.operands[i], needed, user);
    }
    module_[user.block].instructions.push_back(value);
  }

  ValueId convert(ValueId id, Representation needed, const Instruction& user) {
    const Instruction& value = module_[id];
    // Making an `either` takes a test, so it is not done ahead of need.
    const bool fits = needed == Representation::Tagged
                          ? value.op == Op::Constant
                          : needed != Representation::Either && value.type.is(kindsHeldAs(needed));
    if (fits && value.op == Op::Constant)
      return module_.represent(id, needed);

    Instruction conversion = {.op = needed == Representation::Tagged ? Op::Box : Op::Unbox,
                              .representation = needed,
                              .operands = {id},
                              .type = value.type,
                              .site = user.site,
                              .name = value.name};
    if (fits && value.representation == Representation::Tagged) {
      auto [entry, isNew] = unboxed_[id].try_emplace(needed);
      if (isNew)
        entry->second = createIn(module_, value.block, std::move(conversion));
      return entry->second;
    }

    // Here the type does not vouch for an unboxing, so it cannot move above whatever does.
    ValueId& result = converted_[{id, needed}];
    if (!result) {
      if (module_.neededRepresentation(conversion, 0) != value.representation)
        conversion.operands = {convert(id, Representation::Tagged, user)};
      result = Builder(module_, user.block, user.site).append(std::move(conversion));
    }
    return result;
  }

  void placeUnboxings(BlockId block) {
    std::vector<ValueId> instructions;
    auto placeAfter = [&](ValueId value) {
      if (auto found = unboxed_.find(value); found != unboxed_.end())
        std::ranges::copy(std::views::values(found->second), std::back_inserter(instructions));
    };
    for (ValueId parameter : module_[block].parameters)
      placeAfter(parameter);
    for (ValueId value : module_[block].instructions) {
      instructions.push_back(value);
      placeAfter(value);
    }
    module_[block].instructions = instructions;
  }

  Module& module_;
  FunctionId function_;
  std::unordered_map<ValueId, std::map<Representation, ValueId>> unboxed_;
  /// In the current block.
  std::map<std::pair<ValueId, Representation>, ValueId> converted_;
};

} // namespace

void unbox(Module& module) {
  chooseForStorage(module);
  chooseForSignatures(module);
  chooseForCounters(module);
  if (!module.isForDebugger)
    chooseForUsualFloats(module);
  for (FunctionId function : module.liveFunctions())
    RepresentationConverter(module, function).run();
  module.stage = Stage::Unboxed;
}

void forgetRepresentations(Module& module) {
  for (GlobalId id : module.globals.ids())
    module[id].representation = Representation::Tagged;
  for (FieldId id : module.fields.ids())
    module[id].representation = Representation::Tagged;
  for (FunctionId id : module.liveFunctions()) {
    module[id].resultRepresentation = Representation::Tagged;
    module[id].tailGroup = {};
    for (BlockId block : module[id].blocks)
      for (ValueId parameter : module[block].parameters)
        module[parameter].representation = Representation::Tagged;
  }

  Substitution substitution;
  analysis::forEachInstruction(module, [&](ValueId value, Instruction& instruction) {
    instruction.representation = Representation::Tagged;
    if (instruction.isTailCall())
      instruction.frame = Frame::Replaced;
    for (ValueId& operand : instruction.operands)
      if (module.asConstant(operand) && module[operand].representation != Representation::Tagged)
        operand = module.represent(operand, Representation::Tagged);
    if (instruction.op == Op::Box || instruction.op == Op::Unbox)
      substitution.replace(value, instruction.operands[0]);
  });
  substitution.applyTo(module);
  module.stage = Stage::Flat;
}

} // namespace ingot::passes

#include "codegen/passes/loops/raw_arrays.h"

#include "codegen/analysis/elements.h"
#include "codegen/analysis/queries.h"
#include "codegen/analysis/type_flow.h"
#include "codegen/passes/tools/rewriting.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;
using analysis::RawForms;

void allowInGet(Module& module, ValueId value, const RawForms& raw) {
  Expansion expansion(module, value);
  Builder& builder = expansion.builder();
  const Instruction& get = expansion.original();
  expansion.yieldIf(builder.primitive(raw.isRaw, {get.operands[0]}),
                    [&] { return builder.primitive(raw.get, get.operands); });
  expansion.yield(builder.append(get));
}

void allowInSet(Module& module, ValueId value, const RawForms& raw) {
  Expansion expansion(module, value);
  Builder& builder = expansion.builder();
  const Instruction& set = expansion.original();
  const ValueId array = set.operands[0];
  const ValueId element = set.operands[2];
  const ValueId nothing = module.singleton(Kind::Unspecified);

  const Builder::Arms arms = builder.branch(builder.primitive(raw.isRaw, {array}));
  const BlockId tagged = builder.addBlock("tagged");
  builder.moveTo(arms.whenTrue);
  expansion.yieldIf(builder.is(element, Kind::Float), [&] {
    builder.primitive(raw.set, {array, set.operands[1], builder.narrow(element, Kind::Float)});
    return nothing;
  });
  builder.primitive(raw.makeTagged, {array});
  builder.jump(tagged);
  builder.moveTo(arms.whenFalse);
  builder.jump(tagged);
  builder.moveTo(tagged);
  builder.append(set);
  expansion.yield(nothing);
}

/// An origin that is listed has not escaped, and so is no part of a whole kind.
bool overlap(const Type& left, const Type& right) {
  return left.wholeKinds().intersects(right.wholeKinds()) ||
         std::ranges::any_of(left.origins(), [&](Origin origin) {
           return std::ranges::binary_search(right.origins(), origin);
         });
}

Type findRawOrigins(const Module& module, const SideTable<ValueId, Type>& origins) {
  Type raw;
  analysis::forEachInstruction(module, [&](ValueId, const Instruction& instruction) {
    if (instruction.is(Primitive::VectorMakeRaw) || instruction.is(Primitive::ListMakeRaw))
      raw = raw | origins[instruction.operands[0]];
  });
  return raw;
}

} // namespace

void allowForRawArrays(Module& module) {
  const SideTable<ValueId, Type> origins = analysis::findArrayOrigins(module);
  const Type raw = findRawOrigins(module, origins);
  const auto mayMeetRaw = [&](const Instruction& instruction) {
    const analysis::ElementAccess* access = analysis::elementAccessOf(instruction);
    return access && access->raw && (access->stores || instruction.type.mayBe(Kind::Float)) &&
           overlap(origins[instruction.operands[0]] & access->kind, raw);
  };
  for (FunctionId function : module.liveFunctions()) {
    for (ValueId value : analysis::selectBackwards(module, function, mayMeetRaw)) {
      const analysis::ElementAccess& access = *analysis::elementAccessOf(module[value]);
      (access.stores ? allowInSet : allowInGet)(module, value, *access.raw);
    }
    orderBlocks(module, function);
  }
}

} // namespace ingot::passes

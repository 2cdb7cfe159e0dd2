#include "frontend/ir/sharing.h"

#include "frontend/ir/builder.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <utility>

namespace ingot::ir {
namespace {

using Boxes = SideTable<GlobalId, ValueId>;

/// Tells the evaluator of every name before the program can ask for one.
Boxes declareAtStart(Module& module) {
  Boxes boxes;
  Builder code(module, module.addFunction({.name = "<shared globals>", .isLibrary = true}));
  for (const GlobalId global : module.globals.ids()) {
    if (module[global].sharing == Sharing::None)
      continue;
    const ValueId name = module.symbol(module[global].name);
    const ValueId absent = module.absent();
    if (module[global].sharing == Sharing::Read) {
      code.primitive(Primitive::PublishValue, {name, absent});
    } else {
      boxes[global] = module.addConstant({.kind = Kind::Pair, .elements = {absent, absent}});
      code.primitive(Primitive::PublishBox, {name, boxes[global]});
    }
  }
  code.ret(module.singleton(Kind::Unspecified));
  module.initializers.insert(module.initializers.begin(), code.function());
  return boxes;
}

void rewrite(Module& module, BlockId block, const Boxes& boxes) {
  for (const ValueId value : std::exchange(module[block].instructions, {})) {
    module[block].instructions.push_back(value);
    Instruction& access = module[value];
    if (access.op != Op::GetGlobal && access.op != Op::SetGlobal)
      continue;
    const Global& global = module[access.global()];
    if (const ValueId box = boxes[access.global()]) {
      access.op = access.op == Op::GetGlobal ? Op::Load : Op::Store;
      access.immediate = module.carField().index;
      access.operands.insert(access.operands.begin(), box);
    } else if (global.sharing == Sharing::Read && access.op == Op::SetGlobal) {
      Builder(module, block, access.site)
          .primitive(Primitive::PublishValue, {module.symbol(global.name), access.operands[0]});
    }
  }
}

} // namespace

void publishSharedGlobals(Module& module) {
  const auto isShared = [&](GlobalId global) { return module[global].sharing != Sharing::None; };
  if (std::ranges::none_of(module.globals.ids(), isShared))
    return;
  const Boxes boxes = declareAtStart(module);
  for (const BlockId block : module.blocks.ids())
    rewrite(module, block, boxes);
}

std::vector<ValueId> boxesOfGlobals(const Module& module) {
  std::vector<ValueId> boxes;
  if (module.initializers.empty())
    return boxes;
  for (const ValueId value : module[module[module.initializers.front()].entry()].instructions)
    if (module[value].is(Primitive::PublishBox))
      boxes.push_back(module[value].operands[1]);
  return boxes;
}

ValueId watchOfGlobals(const Module& module) {
  for (const ValueId box : boxesOfGlobals(module)) {
    const Constant* pair = module.asConstant(box);
    if (pair != nullptr && pair->kind == Kind::Pair &&
        module[pair->elements.back()].type.is(Kind::Pair))
      return pair->elements.back();
  }
  return {};
}

} // namespace ingot::ir

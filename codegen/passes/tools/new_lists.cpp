#include "codegen/passes/tools/new_lists.h"

#include "codegen/analysis/queries.h"
#include "frontend/ir/primitive.h"

namespace ingot::passes {
namespace {

using namespace ir;

/// In instructions.
constexpr size_t kFarthestLook = 64;

/// Nothing unless the list is proper, and no instruction since its making could have changed it.
std::optional<ValueList> itemsOf(const Module& module, ValueId list,
                                 std::span<const ValueId> before) {
  ValueList items;
  list = analysis::withoutAliases(module, list);
  for (const ValueId value : before | std::views::reverse | std::views::take(kFarthestLook)) {
    const Instruction& earlier = module[value];
    if (earlier.acts())
      break;
    if (value == list && earlier.op == Op::Make && earlier.layout() == module.pairLayout()) {
      items.push_back(earlier.operands[0]);
      list = analysis::withoutAliases(module, earlier.operands[1]);
    }
  }
  return module[list].type.is(Kind::EmptyList) ? std::optional(items) : std::nullopt;
}

} // namespace

bool testsNewList(const Module& module, const Instruction& instruction,
                  std::span<const ValueId> before) {
  return instruction.is(Primitive::IsProperList) &&
         itemsOf(module, instruction.operands[0], before);
}

bool spreadNewList(const Module& module, Instruction& instruction,
                   std::span<const ValueId> before) {
  ValueList& operands = instruction.operands;
  if (instruction.op != Op::Call || operands.size() != 3 ||
      !module[operands[0]].is(Primitive::Applier))
    return false;
  const std::optional<ValueList> items = itemsOf(module, operands[2], before);
  if (!items)
    return false;
  operands = {operands[1]};
  operands.insert(operands.end(), items->begin(), items->end());
  return true;
}

} // namespace ingot::passes

// If a layout is made in one place, and that place runs at most once, then all the values of that
// layout are one object. A record type that is defined within a program's main procedure has such a
// descriptor, and every access to its records compares that with their tags.
#include "codegen/analysis/function_uses.h"
#include "codegen/analysis/heat.h"
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

/// Of the calls from the top level to a place that runs once.
constexpr size_t kLongestChain = 16;

/// None unless the instruction compares two records that have one layout.
LayoutId comparedLayout(const Module& module, const Instruction& test) {
  if (!test.is(Primitive::Same))
    return {};
  const std::optional<Origin> origin = module[test.operands[0]].type.soleOrigin();
  const bool areAlike = origin && origin == module[test.operands[1]].type.soleOrigin();
  return areAlike && origin->kind == Kind::Record ? LayoutId{origin->index} : LayoutId();
}

/// It takes for granted that no continuation can be entered again.
bool runsAtMostOnce(const Module& module, const analysis::FunctionUses& uses, ValueId place) {
  for (size_t length = 0; length < kLongestChain; ++length) {
    const FunctionId function = module.ownerOf(place);
    const analysis::FunctionUse& use = uses[function];
    if (analysis::Nesting(module, function).depthOf(module[place].block) > 0)
      return false;
    if (std::ranges::count(module.initializers, function) > 0)
      return use.calls.empty();
    if (use.isValue || use.calls.size() != 1)
      return false;
    place = use.calls.front();
  }
  return false;
}

} // namespace

void foldUniqueRecords(Module& module) {
  SideTable<LayoutId, ValueList> makers;
  std::map<LayoutId, ValueList> comparisons;
  analysis::forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
    if (instruction.op == Op::Make && module[instruction.layout()].kind == Kind::Record)
      makers[instruction.layout()].push_back(value);
    else if (const LayoutId layout = comparedLayout(module, instruction))
      comparisons[layout].push_back(value);
  });
  if (comparisons.empty() || analysis::HiddenControl(module).capturesContinuations())
    return;

  const analysis::FunctionUses uses = analysis::findFunctionUses(module);
  Substitution substitution;
  for (const auto& [layout, tests] : comparisons)
    if (makers[layout].size() == 1 && runsAtMostOnce(module, uses, makers[layout].front()))
      for (const ValueId test : tests)
        substitution.replace(test, module.boolean(true));
  substitution.applyTo(module);
}

} // namespace ingot::passes

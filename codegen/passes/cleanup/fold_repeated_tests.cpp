// Inlined accessors test the same thing again and again: a record's type, or an index. A walk down
// the dominator tree numbers the values that are sure to be equal, and keeps the outcome of each
// test that it has passed. Only branches are changed, so no value has to stay alive for longer.
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/flow_graph.h"
#include "frontend/ir/primitive.h"

#include <map>

namespace ingot::passes {
namespace {

using namespace ir;

/// A test is compared with others through this many operations.
constexpr int kDeepestComparison = 3;

class TestFolder {
public:
  explicit TestFolder(Module& module) : module_(module) {
    analysis::forEachInstruction(module, [&](ValueId, const Instruction& instruction) {
      if (instruction.op == Op::Store)
        isStored_[instruction.field()] = true;
    });
  }

  void run(FunctionId function) {
    firsts_.clear();
    std::optional<FlowGraph> graph;
    // For each test, the last branch on it that is within the arm of no other.
    IdMap<ValueId, std::array<BlockId, 2>> arms;
    for (BlockId block : module_[function].blocks) {
      Instruction& branch = module_[module_.terminatorOf(block)];
      if (branch.op != Op::Branch || module_[branch.operands[0]].op != Op::Primitive)
        continue;
      std::array<BlockId, 2>& earlier = arms[numberOf(branch.operands[0], kDeepestComparison)];
      if (earlier[0] && !graph)
        graph.emplace(module_, function);
      const auto isWithin = [&](BlockId arm) { return arm && graph->dominates(arm, block); };
      if (isWithin(earlier[0]) || isWithin(earlier[1])) {
        branch.operands = {module_.boolean(isWithin(earlier[0]))};
        noteChange(module_, function);
      } else {
        earlier = branch.targets;
      }
    }
  }

private:
  using Computation = std::tuple<Op, uint32_t, std::array<ValueId, 2>>;

  bool dependsOnOperandsAlone(const Instruction& instruction) const {
    if (instruction.op == Op::Primitive)
      return infoOf(instruction.primitive()).effect == Effect::Pure &&
             !instruction.operands.empty() && instruction.operands.size() <= 2;
    return instruction.op == Op::Load && !module_[instruction.field()].isShared &&
           !isStored_[instruction.field()];
  }

  /// The first value that was found to be computed in the same way.
  ValueId numberOf(ValueId value, int depth) {
    value = analysis::withoutAliases(module_, value);
    const Instruction& instruction = module_[value];
    if (depth == 0 || !dependsOnOperandsAlone(instruction))
      return value;
    std::array<ValueId, 2> operands;
    for (size_t i = 0; i < instruction.operands.size(); ++i)
      operands[i] = numberOf(instruction.operands[i], depth - 1);
    return firsts_.try_emplace({instruction.op, instruction.immediate, operands}, value)
        .first->second;
  }

  Module& module_;
  SideTable<FieldId, bool> isStored_;
  std::map<Computation, ValueId> firsts_;
};

} // namespace

void foldRepeatedTests(Module& module) {
  TestFolder folder(module);
  for (FunctionId function : module.liveFunctions())
    folder.run(function);
}

} // namespace ingot::passes

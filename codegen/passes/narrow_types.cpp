// A walk down the dominator tree that keeps, for each value, its newest name. This is static single
// information form, without the joins: past a join a value has the name it had before the branch.
#include "codegen/passes/passes.h"
#include "codegen/passes/rewriting.h"
#include "frontend/ir/flow_graph.h"

#include <utility>

namespace ingot::passes {
namespace {

using namespace ir;

class Narrower {
public:
  explicit Narrower(Module& module) : module_(module) {}

  void run(FunctionId function) {
    function_ = function;
    FlowGraph graph(module_, function);
    walk(graph, module_[function].entry());
  }

private:
  /// A name from an enclosing function is a value in its own right.
  ValueId rootOf(ValueId value) const {
    return roots_[value] && module_.ownerOf(value) == function_ ? roots_[value] : value;
  }

  void walk(const FlowGraph& graph, BlockId block) {
    std::vector<std::pair<ValueId, ValueId>> shadowed;
    for (ValueId value : module_[block].instructions) {
      Instruction& instruction = module_[value];
      for (ValueId& operand : instruction.operands)
        if (ValueId newest = std::as_const(newest_)[rootOf(operand)])
          operand = newest;
      if (instruction.isAlias() && !module_.asConstant(instruction.operands[0])) {
        ValueId root = rootOf(instruction.operands[0]);
        roots_[value] = root;
        instruction.name = module_[root].name;
        shadowed.emplace_back(root, std::exchange(newest_[root], value));
      }
    }

    const Instruction& terminator = module_[module_.terminatorOf(block)];
    if (terminator.op == Op::Branch && module_[terminator.operands[0]].op == Op::Is) {
      const Instruction& test = module_[terminator.operands[0]];
      // A test made in an enclosing function would have this one capture its operand too.
      if (module_[test.block].function == function_) {
        prepend(terminator.targets[0], Op::Narrow, test);
        prepend(terminator.targets[1], Op::Exclude, test);
      }
    }
    for (BlockId child : graph.children(block))
      walk(graph, child);
    for (auto [root, name] : std::views::reverse(shadowed))
      newest_[root] = name;
  }

  void prepend(BlockId arm, Op op, Instruction test) {
    test.op = op;
    test.type = module_[test.operands[0]].type;
    std::vector<ValueId>& instructions = module_[arm].instructions;
    instructions.insert(instructions.begin(), createIn(module_, arm, std::move(test)));
  }

  Module& module_;
  FunctionId function_;
  SideTable<ValueId, ValueId> roots_;
  SideTable<ValueId, ValueId> newest_;
};

} // namespace

void narrowTypes(Module& module) {
  Narrower narrower(module);
  for (FunctionId function : module.liveFunctions())
    narrower.run(function);
}

} // namespace ingot::passes

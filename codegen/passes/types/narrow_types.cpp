// A walk down the dominator tree that keeps, for each value, its newest name. This is static single
// information form, without the joins: past a join a value has the name it had before the branch.
//
// A comparison takes fixnums away from one side by the range that the other side has now. So each
// round of inference lets the next one learn more.
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/flow_graph.h"
#include "frontend/ir/primitive.h"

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
    // A test made in an enclosing function would have this one capture its operands too.
    if (terminator.op == Op::Branch && module_.ownerOf(terminator.operands[0]) == function_)
      learn(module_[terminator.operands[0]], terminator.targets[0], terminator.targets[1]);
    for (BlockId child : graph.children(block))
      walk(graph, child);
    for (auto [root, name] : std::views::reverse(shadowed))
      newest_[root] = name;
  }

  void learn(const Instruction& test, BlockId whenTrue, BlockId whenFalse) {
    site_ = test.site;
    const ValueList& operands = test.operands;
    if (test.op == Op::Is) {
      prepend(whenTrue, Op::Narrow, operands[0], test.test());
      prepend(whenFalse, Op::Exclude, operands[0], test.test());
    }
    if (test.op != Op::Primitive)
      return;
    switch (test.primitive()) {
    case Primitive::NumberLess:
    case Primitive::FixnumLess:
      order(whenTrue, operands[0], operands[1], 1);
      order(whenFalse, operands[1], operands[0], 0);
      return;
    case Primitive::NumberLessOrEqual:
    case Primitive::FixnumLessOrEqual:
      order(whenTrue, operands[0], operands[1], 0);
      order(whenFalse, operands[1], operands[0], 1);
      return;
    case Primitive::IsWord:
      prepend(whenTrue, Op::Narrow, operands[0], module_.tests.add(Type::word()));
      return;
    case Primitive::FixnumInBounds:
      order(whenTrue, module_.fixnum(0), operands[0], 0);
      order(whenTrue, operands[0], operands[1], 1);
      return;
    case Primitive::NumberEqual:
    case Primitive::FixnumEqual:
      if (module_.asConstant(operands[1]) && module_[operands[1]].type.is(Kind::Fixnum))
        exclude(whenFalse, operands[0], module_[operands[1]].type.range());
      return;
    default:
      return;
    }
  }

  /// Records that in `arm`, `low + gap <= high` if both are fixnums.
  void order(BlockId arm, ValueId low, ValueId high, int64_t gap) {
    if (const Type& bound = module_[high].type; bound.is(Kind::Fixnum))
      exclude(arm, low, {bound.range().high + 1 - gap, kMaxFixnum});
    if (const Type& bound = module_[low].type; bound.is(Kind::Fixnum))
      exclude(arm, high, {kMinFixnum, bound.range().low - 1 + gap});
  }

  void exclude(BlockId arm, ValueId value, Range range) {
    if (!module_.asConstant(value) && (module_[value].type & range).mayBe(Kind::Fixnum))
      prepend(arm, Op::Exclude, value, module_.tests.add(range));
  }

  void prepend(BlockId arm, Op op, ValueId value, TestId test) {
    ValueList& instructions = module_[arm].instructions;
    instructions.insert(instructions.begin(), createIn(module_, arm,
                                                       {.op = op,
                                                        .immediate = test.index,
                                                        .operands = {value},
                                                        .type = module_[value].type,
                                                        .site = site_}));
  }

  Module& module_;
  FunctionId function_;
  SiteId site_;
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

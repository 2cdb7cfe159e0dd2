// A counter that starts at or below its limit, and steps by one only while it differs from it,
// never passes it. So the loop's test can be an inequality, which gives the counter a range:
//
//   ^loop(%i):                            ^loop(%i):
//     %done = number_equal %i, %n    =>     %done = number_less_or_equal %n, %i
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "frontend/ir/flow_graph.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

class Bounder {
public:
  Bounder(Module& module, FunctionId function)
      : module_(module), function_(function), graph_(module, function) {}

  void run() {
    for (BlockId block : graph_.blocks()) {
      const Instruction& branch = module_[module_.terminatorOf(block)];
      if (branch.op != Op::Branch)
        continue;
      Instruction& test = module_[branch.operands[0]];
      if (!test.is(Primitive::NumberEqual) && !test.is(Primitive::FixnumEqual))
        continue;
      ValueList& operands = test.operands;
      if (countsUpTo(operands[0], operands[1], branch.targets[1]))
        std::swap(operands[0], operands[1]);
      else if (!countsUpTo(operands[1], operands[0], branch.targets[1]))
        continue;
      test.immediate =
          static_cast<uint32_t>(test.is(Primitive::NumberEqual) ? Primitive::NumberLessOrEqual
                                                                : Primitive::FixnumLessOrEqual);
    }
  }

private:
  /// `goesOn` is the block that is entered while the two differ.
  bool countsUpTo(ValueId name, ValueId limit, BlockId goesOn) const {
    ValueId counter = analysis::withoutAliases(module_, name);
    BlockId header = module_[counter].block;
    if (module_[counter].op != Op::Parameter || module_.ownerOf(counter) != function_ ||
        header == module_[function_].entry())
      return false;
    const Type& limits = module_[limit].type;
    if (!limits.is(Kind::Fixnum) || !isInvariant(limit, header))
      return false;

    const ValueList& parameters = module_[header].parameters;
    size_t position = std::ranges::find(parameters, counter) - parameters.begin();
    const Type starts = Range{kMinFixnum, limits.range().low};
    return std::ranges::all_of(graph_.predecessors(header), [&](BlockId from) {
      ValueId next = module_[module_.terminatorOf(from)].operands[position];
      return starts.contains(module_[next].type) ||
             (isSuccessor(next, counter) && graph_.dominates(goesOn, from));
    });
  }

  bool isInvariant(ValueId name, BlockId header) const {
    ValueId value = analysis::withoutAliases(module_, name);
    const Instruction& definition = module_[value];
    if (module_.ownerOf(value) != function_ || !graph_.dominates(header, definition.block))
      return true;
    return analysis::isMeasurement(definition) && isInvariant(definition.operands[0], header);
  }

  bool isSuccessor(ValueId value, ValueId counter) const {
    const Instruction& sum = module_[analysis::withoutAliases(module_, value)];
    if (!sum.is(Primitive::NumberAdd) && !sum.is(Primitive::FixnumAdd))
      return false;
    auto adds = [&](ValueId left, ValueId right) {
      return analysis::withoutAliases(module_, left) == counter && right == module_.fixnum(1);
    };
    return adds(sum.operands[0], sum.operands[1]) || adds(sum.operands[1], sum.operands[0]);
  }

  Module& module_;
  FunctionId function_;
  FlowGraph graph_;
};

} // namespace

void boundCounters(Module& module) {
  for (FunctionId function : module.liveFunctions())
    Bounder(module, function).run();
}

} // namespace ingot::passes

// Tail recursion modulo cons. A function that puts the result of calling itself straight into the
// cdr of its own result can make the pair first, and fill in the cdr on the next turn of a loop:
//
//   %rest = call_known @map(%more)            %pair = make pair(%item, empty_list)
//   %pair = make pair(%item, %rest)    =>     store .cdr %last, %pair
//   return %pair                              jump ^loop(%more, %first, %pair)
//
// Only library functions are changed, since a backtrace shows every frame of the user's.
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

class ListBuilder {
public:
  ListBuilder(Module& module, FunctionId function) : module_(module), function_(function) {}

  bool endsInCons(BlockId block) const {
    const ValueList& instructions = module_[block].instructions;
    if (instructions.size() < 3)
      return false;
    const std::span last = std::span(instructions).last(3);
    const Instruction& call = module_[last[0]];
    const Instruction& pair = module_[last[1]];
    const Instruction& exit = module_[last[2]];
    return analysis::namesItsCallee(module_, call) && call.function() == function_ &&
           pair.op == Op::Make && pair.layout() == module_.pairLayout() &&
           pair.operands[0] != last[0] && pair.operands[1] == last[0] && exit.op == Op::Return &&
           exit.operands[0] == last[1];
  }

  void run() {
    const std::vector<BlockId> blocks = module_[function_].blocks;
    BlockId header = prependEntry(module_, function_);
    first_ = module_.addParameter(header, "first");
    last_ = module_.addParameter(header, "last");
    ValueList& start = module_[module_.terminatorOf(module_[function_].entry())].operands;
    start.resize(start.size() + 2, module_.singleton(Kind::EmptyList));

    for (BlockId block : blocks) {
      ValueList& instructions = module_[block].instructions;
      const Instruction& exit = module_[instructions.back()];
      if (exit.op != Op::Return)
        continue;
      Builder builder(module_, block, exit.site);
      if (!endsInCons(block)) {
        instructions.pop_back();
        builder.ret(attach(builder, exit.operands[0]));
        continue;
      }
      const Instruction& call = module_[instructions.end()[-3]];
      ValueId item = module_[exit.operands[0]].operands[0];
      instructions.resize(instructions.size() - 3);
      ValueId pair = builder.make(module_.pairLayout(), {item, module_.singleton(Kind::EmptyList)});
      std::vector<ValueId> arguments(call.operands.begin() + 1, call.operands.end());
      arguments.insert(arguments.end(), {attach(builder, pair), pair});
      builder.jump(header, arguments);
    }
    orderBlocks(module_, function_);
  }

private:
  /// Puts `tail` at the end of the list so far, and gives the whole list.
  ValueId attach(Builder& builder, ValueId tail) {
    BlockId done = builder.addBlock("attached");
    Builder::Arms arms = builder.branch(builder.is(last_, Kind::Pair));
    builder.moveTo(arms.whenTrue);
    builder.store(module_.cdrField(), builder.narrow(last_, Kind::Pair), tail);
    builder.jump(done, {first_});
    builder.moveTo(arms.whenFalse);
    builder.jump(done, {tail});
    builder.moveTo(done);
    return module_.addParameter(done, "first");
  }

  Module& module_;
  FunctionId function_;
  /// The ends of the list so far.
  ValueId first_;
  ValueId last_;
};

} // namespace

void buildListsForwards(Module& module) {
  const analysis::HiddenControl control(module);
  // A second return would change the list that the first one made.
  auto forbids = [&](const Instruction& instruction) {
    return instruction.isTailCall() || control.mayReturnAgain(instruction);
  };
  for (FunctionId function : module.liveFunctions()) {
    ListBuilder builder(module, function);
    auto endsInCons = [&](BlockId block) { return builder.endsInCons(block); };
    if (module[function].isLibrary && std::ranges::any_of(module[function].blocks, endsInCons) &&
        analysis::selectBackwards(module, function, forbids).empty())
      builder.run();
  }
}

} // namespace ingot::passes

// Code can run for long only by going round a loop or by recurring. An allocation is a poll too, so
// neither needs one if it is sure to make an object on the way.
#include "codegen/analysis/components.h"
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/flow_graph.h"
#include "frontend/ir/primitive.h"

#include <algorithm>
#include <functional>

namespace ingot::passes {
namespace {

using namespace ir;

bool polls(const Instruction& instruction) {
  return instruction.op == Op::Make || instruction.is(Primitive::Poll);
}

/// Two functions have the same number if each can lead to the other by direct calls.
std::vector<size_t> numberRecursions(const Module& module) {
  analysis::Graph callees(module.functions.size());
  analysis::forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
    if (instruction.op == Op::CallDirect)
      callees[module.ownerOf(value).index].push_back(instruction.function().index);
  });
  std::vector<size_t> numbers(callees.size());
  for (const std::vector<uint32_t>& component : analysis::componentsOf(callees))
    for (const uint32_t function : component)
      numbers[function] = component.front();
  return numbers;
}

class Poller {
public:
  Poller(Module& module, FunctionId function) : module_(module), graph_(module, function) {}

  void pollInLoops() {
    findPollsAbove();
    for (const BlockId head : graph_.blocks()) {
      const auto comesRoundUnpolled = [&](BlockId from) {
        const BlockId above = pollingAbove_[graph_.position(from)];
        return graph_.position(from) >= graph_.position(head) &&
               !(above && graph_.dominates(head, above));
      };
      BlockList ends = graph_.predecessors(head);
      ends.eraseIf(std::not_fn(comesRoundUnpolled));
      if (!ends.empty())
        pollBefore(placeInLoop(head, ends));
    }
  }

  /// Just before the call, so that a recursion's base case pays nothing.
  void pollBeforeCalls(auto mayRecur) {
    std::vector<bool> isPolled(graph_.blocks().size());
    for (const BlockId block : graph_.blocks()) {
      const auto& instructions = module_[block].instructions;
      const auto first = std::ranges::find_if(instructions, [&](ValueId value) {
        return polls(module_[value]) || mayRecur(module_[value]);
      });
      const bool isPolledAbove = isPolled[graph_.position(block)];
      const bool isFound = first != instructions.end();
      if (!isPolledAbove && isFound && !polls(module_[*first]))
        pollBefore(*first);
      for (const BlockId child : graph_.children(block))
        isPolled[graph_.position(child)] = isPolledAbove || isFound;
    }
  }

private:
  /// At the end of a trip if it can be, where a loop that is left at once pays nothing.
  ValueId placeInLoop(BlockId head, const BlockList& ends) const {
    const ValueId last = module_.terminatorOf(ends.front());
    if (ends.size() == 1 && module_[last].op == Op::Jump)
      return last;
    return *std::ranges::find_if(module_[head].instructions,
                                 [&](ValueId value) { return module_[value].op != Op::Declare; });
  }

  void pollBefore(ValueId next) {
    insertPrimitive(module_, next, Primitive::Poll, {}, Kind::Unspecified);
  }

  void findPollsAbove() {
    pollingAbove_.resize(graph_.blocks().size());
    for (const BlockId block : graph_.blocks()) {
      BlockId& above = pollingAbove_[graph_.position(block)];
      if (std::ranges::any_of(module_[block].instructions,
                              [&](ValueId value) { return polls(module_[value]); }))
        above = block;
      for (const BlockId child : graph_.children(block))
        pollingAbove_[graph_.position(child)] = above;
    }
  }

  Module& module_;
  const FlowGraph graph_;
  /// By a block's position, the nearest block that dominates it and polls.
  std::vector<BlockId> pollingAbove_;
};

} // namespace

void addPolls(Module& module) {
  if (!analysis::mayStartThreads(module))
    return;
  const std::vector<size_t> recursions = numberRecursions(module);
  for (const FunctionId function : module.liveFunctions()) {
    Poller poller(module, function);
    poller.pollInLoops();
    poller.pollBeforeCalls([&](const Instruction& instruction) {
      return instruction.op == Op::Call ||
             (instruction.op == Op::CallDirect &&
              recursions[instruction.function().index] == recursions[function.index]);
    });
  }
}

} // namespace ingot::passes

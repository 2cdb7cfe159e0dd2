// A safe point is ordinary IR, so no later pass need know of signals:
//
//   %due = signal_is_due
//   branch %due, ^serve, ^on
// ^serve:
//   %server = signal_server
//   call %server
//   jump ^on
//
// The callee is unknown, and so may read and write whatever has escaped, fail, or return again.
#include "codegen/analysis/queries.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/tools/rewriting.h"
#include "frontend/ir/flow_graph.h"
#include "frontend/ir/primitive.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

bool servesSignals(const Module& module) {
  bool isFound = false;
  analysis::forEachInstruction(module, [&](ValueId, const Instruction& instruction) {
    isFound |= instruction.is(Primitive::SetSignalServer);
  });
  return isFound;
}

void addSafePointTo(Module& module, BlockId block) {
  // A debugger is first told of the parameters.
  const ValueId next = *std::ranges::find_if(
      module[block].instructions, [&](ValueId value) { return module[value].op != Op::Declare; });
  Expansion safePoint(module, insertBefore(module, next, {.op = Op::Primitive}));
  Builder& code = safePoint.builder();
  const ValueId nothing = module.singleton(Kind::Unspecified);
  safePoint.yieldIf(code.primitive(Primitive::SignalIsDue, {}), [&] {
    code.call(code.primitive(Primitive::SignalServer, {}), {});
    return nothing;
  });
  safePoint.yield(nothing);
}

/// Every cycle has one: a block that a later one jumps back to.
std::vector<BlockId> headsOfLoops(const Module& module, FunctionId function) {
  const FlowGraph graph(module, function);
  std::vector<BlockId> heads;
  for (const BlockId block : graph.blocks()) {
    const auto isLater = [&](BlockId other) {
      return graph.position(other) >= graph.position(block);
    };
    if (std::ranges::any_of(graph.predecessors(block), isLater))
      heads.push_back(block);
  }
  return heads;
}

} // namespace

void addSafePoints(Module& module) {
  if (!servesSignals(module))
    return;
  SideTable<FunctionId, bool> isInitializer;
  for (const FunctionId initializer : module.initializers)
    isInitializer[initializer] = true;

  for (const FunctionId function : module.liveFunctions()) {
    if (module[function].isLibrary)
      continue;
    std::vector<BlockId> blocks = headsOfLoops(module, function);
    if (!isInitializer[function] && !module[function].prefersInlining)
      blocks.push_back(module[function].entry());
    for (const BlockId block : blocks)
      addSafePointTo(module, block);
    orderBlocks(module, function);
  }
}

} // namespace ingot::passes

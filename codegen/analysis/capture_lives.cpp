#include "codegen/analysis/capture_lives.h"

#include "codegen/analysis/queries.h"
#include "frontend/ir/liveness.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace ingot::analysis {
namespace {

using namespace ir;
using Captures = SideTable<FunctionId, std::vector<ValueId>>;

bool mayHoldMuch(const Instruction& capture) {
  return mayBeMovable(capture.type - Kind::Float);
}

/// A variable is a capture's index. The one after the last stands for the closure itself.
Liveness::Answers findLiveCaptures(const Module& module, FunctionId function, ValueId closure,
                                   const Captures& capturesOf) {
  const std::vector<ValueId>& captures = capturesOf[function];
  Liveness liveness;
  std::unordered_map<BlockId, Liveness::Point> starts;
  for (const BlockId block : module[function].blocks)
    starts[block] = liveness.addPoint();

  const auto read = [&](Liveness::Point point, std::span<const ValueId> values) {
    for (const ValueId value : values) {
      const auto capture = std::ranges::lower_bound(captures, value);
      if (value == closure)
        liveness.addRead(point, captures.size());
      else if (capture != captures.end() && *capture == value)
        liveness.addRead(point, capture - captures.begin());
    }
  };

  for (const BlockId block : module[function].blocks) {
    Liveness::Point point = starts[block];
    for (const ValueId value : module[block].instructions) {
      const Instruction& instruction = module[value];
      read(point, instruction.operands);
      if (instruction.op == Op::Closure)
        read(point, capturesOf[instruction.function()]);

      // Blocks are in reverse postorder, so a jump to an earlier one closes a loop.
      const auto isEarlier = [&](BlockId target) { return starts[target] <= starts[block]; };
      if (instruction.isCall() || std::ranges::any_of(instruction.successors(), isEarlier)) {
        point = liveness.addPointAfter(point);
        liveness.ask(point);
      }
      for (const BlockId successor : instruction.successors())
        liveness.addEdge(point, starts[successor]);
    }
  }
  return liveness.solve();
}

} // namespace

std::vector<ValueId> findEarlyCaptures(const Module& module, FunctionId function, ValueId closure,
                                       const Captures& capturesOf) {
  const std::vector<ValueId>& captures = capturesOf[function];
  const auto isWeighty = [&](ValueId capture) { return mayHoldMuch(module[capture]); };
  ptrdiff_t deadAndWeighty = std::ranges::count_if(captures, isWeighty);
  if (captures.size() < 2 || deadAndWeighty == 0)
    return {};

  std::set<ValueId> early;
  std::set<ValueId> liveAndLate;
  bool isClosureLive = false;
  for (const auto& changes : findLiveCaptures(module, function, closure, capturesOf)) {
    for (const auto [variable, isLive] : changes) {
      if (variable == captures.size()) {
        isClosureLive = isLive;
        continue;
      }
      const ValueId capture = captures[variable];
      if (isWeighty(capture))
        deadAndWeighty += isLive ? -1 : 1;
      if (!isLive)
        liveAndLate.erase(capture);
      else if (!early.contains(capture))
        liveAndLate.insert(capture);
    }
    if (deadAndWeighty != 0 && !isClosureLive)
      early.merge(liveAndLate);
  }
  return {early.begin(), early.end()};
}

} // namespace ingot::analysis

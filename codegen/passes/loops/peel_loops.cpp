// A sum of floats often starts from an exact 0, and would then be boxed on every trip. Once a copy
// of the loop has made the first trip, the loop itself sees only floats.
#include "codegen/analysis/queries.h"
#include "codegen/passes/loops/loop_copy.h"
#include "codegen/passes/passes.h"

#include <algorithm>

namespace ingot::passes {
namespace {

using namespace ir;

constexpr size_t kMostPeeledBlocks = 40;
/// For each function.
constexpr size_t kMostPeeledLoops = 8;

bool becomesFloat(const Module& module, const analysis::Loop& loop, size_t position) {
  const auto passesFloat = [&](ValueId jump) {
    const ValueId argument = module[jump].operands[position];
    return module[argument].type.is(Kind::Float) ||
           module[analysis::withoutAliases(module, argument)].type.is(Kind::Float);
  };
  const auto mayPassFixnum = [&](ValueId jump) {
    return module[module[jump].operands[position]].type.mayBe(Kind::Fixnum);
  };
  return std::ranges::all_of(loop.backJumps, passesFloat) &&
         std::ranges::any_of(loop.entries, mayPassFixnum);
}

bool mayBeEither(const Module& module, ValueId value) {
  return module[value].type.kinds().contains({Kind::Fixnum, Kind::Float});
}

std::optional<analysis::Loop> findLoopToPeel(const Module& module, FunctionId function) {
  std::optional<FlowGraph> graph;
  for (BlockId header : module[function].blocks) {
    const ValueList& parameters = module[header].parameters;
    if (header == module[function].entry() ||
        std::ranges::none_of(parameters, [&](ValueId each) { return mayBeEither(module, each); }))
      continue;
    if (!graph)
      graph.emplace(module, function);
    std::optional<analysis::Loop> loop =
        analysis::innermostLoopAt(module, *graph, header, kMostPeeledBlocks);
    for (size_t position = 0; loop && position < parameters.size(); ++position)
      if (becomesFloat(module, *loop, position))
        return loop;
  }
  return std::nullopt;
}

void peel(Module& module, const analysis::Loop& loop) {
  LoopCopy first(module, loop);
  for (ValueId jump : loop.entries)
    module[jump].targets[0] = first[loop.header];
  for (ValueId jump : loop.backJumps)
    module[first[jump]].targets[0] = loop.header;
  first.mergeResults();
}

} // namespace

void peelLoops(Module& module) {
  for (FunctionId function : module.liveFunctions()) {
    for (size_t count = 0; count < kMostPeeledLoops && !module[function].isCold; ++count) {
      const std::optional<analysis::Loop> loop = findLoopToPeel(module, function);
      if (!loop)
        break;
      peel(module, *loop);
    }
  }
}

} // namespace ingot::passes

// Tarjan's algorithm.
#include "codegen/analysis/components.h"

#include <algorithm>

namespace ingot::analysis {
namespace {

constexpr uint32_t kUnvisited = 0;
constexpr uint32_t kFinished = UINT32_MAX;

struct Search {
  const Graph& graph;
  /// The lowest stack depth, from 1, that each node is known to reach.
  std::vector<uint32_t> lowest;
  std::vector<uint32_t> stack;
  std::vector<std::vector<uint32_t>> components;

  void visit(uint32_t node) {
    stack.push_back(node);
    auto depth = static_cast<uint32_t>(stack.size());
    lowest[node] = depth;
    for (uint32_t successor : graph[node]) {
      if (lowest[successor] == kUnvisited)
        visit(successor);
      lowest[node] = std::min(lowest[node], lowest[successor]);
    }
    if (lowest[node] < depth)
      return;
    for (uint32_t member : components.emplace_back(stack.begin() + depth - 1, stack.end()))
      lowest[member] = kFinished;
    stack.resize(depth - 1);
  }
};

} // namespace

std::vector<std::vector<uint32_t>> componentsOf(const Graph& graph) {
  Search search = {.graph = graph, .lowest = std::vector(graph.size(), kUnvisited)};
  for (uint32_t node = 0; node < graph.size(); ++node)
    if (search.lowest[node] == kUnvisited)
      search.visit(node);
  return std::move(search.components);
}

} // namespace ingot::analysis

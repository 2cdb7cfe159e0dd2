#pragma once

#include <cstdint>
#include <vector>

namespace ingot::analysis {

/// A directed graph: the successors of each node.
using Graph = std::vector<std::vector<uint32_t>>;

/// The strongly connected components, each after all those that it can reach.
std::vector<std::vector<uint32_t>> componentsOf(const Graph& graph);

} // namespace ingot::analysis

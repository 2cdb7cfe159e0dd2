// The control-flow graph of one function, with its dominator tree.
#pragma once

#include "frontend/ir/module.h"

#include <unordered_map>

namespace ingot::ir {

/// The blocks that the entry reaches, each before its successors except along back edges.
std::vector<BlockId> reversePostorder(const Module& module, FunctionId function);

/// A snapshot that covers the reachable blocks. Changing a terminator makes it stale.
class FlowGraph {
public:
  FlowGraph(const Module& module, FunctionId function);

  /// In reverse postorder.
  const std::vector<BlockId>& blocks() const { return order_; }
  bool contains(BlockId block) const { return positions_.contains(block); }
  uint32_t position(BlockId block) const { return positions_.at(block); }
  const std::vector<BlockId>& predecessors(BlockId block) const { return node(block).predecessors; }

  /// The blocks that `block` immediately dominates, in reverse postorder.
  const std::vector<BlockId>& children(BlockId block) const { return node(block).children; }
  /// A block dominates itself.
  bool dominates(BlockId above, BlockId below) const;
  BlockId commonDominator(BlockId left, BlockId right) const;

  /// False only if the block is on no cycle.
  bool mayRepeat(BlockId block) const { return node(block).mayRepeat; }

private:
  struct Node {
    std::vector<BlockId> predecessors;
    std::vector<BlockId> children;
    uint32_t dominator = 0;
    /// The dominated blocks are numbered from `preorder` to just below `preorder + subtreeSize`.
    uint32_t preorder = 0;
    uint32_t subtreeSize = 1;
    bool mayRepeat = false;
  };

  const Node& node(BlockId block) const { return nodes_[position(block)]; }
  uint32_t intersect(uint32_t left, uint32_t right) const;
  void findDominators();
  void numberTree();
  void findCycles();

  std::vector<BlockId> order_;
  std::unordered_map<BlockId, uint32_t> positions_;
  std::vector<Node> nodes_;
};

} // namespace ingot::ir

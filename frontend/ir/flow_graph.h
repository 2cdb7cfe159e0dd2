// The control-flow graph of one function, with its dominator tree and its nest of loops.
#pragma once

#include "frontend/ir/module.h"
#include "frontend/support/id_map.h"

namespace ingot::ir {

/// The blocks that the entry reaches, each before its successors except along back edges.
std::vector<BlockId> reversePostorder(const Module& module, FunctionId function);

using BlockList = SmallVector<BlockId, 3>;

/// A snapshot that covers the reachable blocks. Changing a terminator makes it stale.
class FlowGraph {
public:
  FlowGraph(const Module& module, FunctionId function);

  /// In reverse postorder.
  const std::vector<BlockId>& blocks() const { return order_; }
  bool contains(BlockId block) const { return positions_.contains(block); }
  uint32_t position(BlockId block) const { return *positions_.find(block); }
  const BlockList& predecessors(BlockId block) const { return node(block).predecessors; }

  /// The blocks that `block` immediately dominates, in reverse postorder.
  const BlockList& children(BlockId block) const { return node(block).children; }
  /// A block dominates itself.
  bool dominates(BlockId above, BlockId below) const;
  BlockId commonDominator(BlockId left, BlockId right) const;

  /// False only if the block is on no cycle.
  bool mayRepeat(BlockId block) const { return node(block).mayRepeat; }

  // A natural loop is named by its header, which dominates it. A cycle with two ways in is no loop.

  bool isHeader(BlockId block) const { return node(block).loop == position(block); }
  /// The number of loops that the block is in.
  uint32_t loopDepth(BlockId block) const { return node(block).loopDepth; }
  bool isInLoop(BlockId block, BlockId header) const;
  /// In reverse postorder, so the header is first. Of a loop within it, only the header is listed.
  const BlockList& membersOf(BlockId header) const { return node(header).members; }

private:
  static constexpr uint32_t kNoLoop = UINT32_MAX;

  /// It refers to others by their positions.
  struct Node {
    BlockList predecessors;
    BlockList children;
    uint32_t dominator = 0;
    /// The dominated blocks are numbered from `preorder` to just below `preorder + subtreeSize`.
    uint32_t preorder = 0;
    uint32_t subtreeSize = 1;
    bool mayRepeat = false;
    /// The innermost that it is in.
    uint32_t loop = kNoLoop;
    uint32_t loopDepth = 0;
    /// These two are for a header.
    uint32_t outerLoop = kNoLoop;
    BlockList members;
  };

  const Node& node(BlockId block) const { return nodes_[position(block)]; }
  uint32_t intersect(uint32_t left, uint32_t right) const;
  void findDominators();
  void numberTree();
  void findCycles();
  void findLoop(uint32_t header, std::vector<uint32_t>& outermost);
  void findLoops();

  std::vector<BlockId> order_;
  IdMap<BlockId, uint32_t> positions_;
  std::vector<Node> nodes_;
};

} // namespace ingot::ir

#include "frontend/ir/flow_graph.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ingot::ir {

std::vector<BlockId> reversePostorder(const Module& module, FunctionId function) {
  struct Visit {
    std::array<BlockId, 2> successors;
    uint8_t remaining = 0;
    bool isDue = false;
  };
  // Most passes call this for every function, so the table is kept. It is filled first, since a
  // search through the blocks themselves would wait for one cache miss after another.
  static SideTable<BlockId, Visit> visits;
  const std::vector<BlockId>& blocks = module[function].blocks;
  for (BlockId block : blocks) {
    Visit& visit = visits[block] = {.isDue = true};
    if (!module[block].instructions.empty())
      for (BlockId successor : module.successorsOf(block))
        visit.successors[visit.remaining++] = successor;
  }

  std::vector<BlockId> order;
  order.reserve(blocks.size());
  visits[blocks.front()].isDue = false;
  for (SmallVector<BlockId, 32> stack = {blocks.front()}; !stack.empty();) {
    Visit& visit = visits[stack.back()];
    if (visit.remaining == 0) {
      order.push_back(stack.back());
      stack.pop_back();
      continue;
    }
    // Taking the last successor first puts the first one first in the result.
    const BlockId next = visit.successors[--visit.remaining];
    if (std::exchange(visits[next].isDue, false))
      stack.push_back(next);
  }
  std::ranges::reverse(order);
  return order;
}

FlowGraph::FlowGraph(const Module& module, FunctionId function)
    : order_(reversePostorder(module, function)), nodes_(order_.size()) {
  positions_.reserve(order_.size());
  for (uint32_t i = 0; i < order_.size(); ++i)
    positions_[order_[i]] = i;
  for (BlockId block : order_)
    for (BlockId successor : module.successorsOf(block))
      nodes_[position(successor)].predecessors.push_back(block);
  findDominators();
  numberTree();
  findCycles();
  if (std::ranges::any_of(nodes_, &Node::mayRepeat))
    findLoops();
}

bool FlowGraph::dominates(BlockId above, BlockId below) const {
  return node(below).preorder - node(above).preorder < node(above).subtreeSize;
}

BlockId FlowGraph::commonDominator(BlockId left, BlockId right) const {
  return dominates(left, right) ? left : order_[intersect(position(left), position(right))];
}

bool FlowGraph::isInLoop(BlockId block, BlockId header) const {
  uint32_t loop = node(block).loop;
  while (loop != kNoLoop && loop > position(header))
    loop = nodes_[loop].outerLoop;
  return loop == position(header);
}

uint32_t FlowGraph::intersect(uint32_t left, uint32_t right) const {
  while (left != right) {
    uint32_t& later = left > right ? left : right;
    later = nodes_[later].dominator;
  }
  return left;
}

/// Cooper, Harvey and Kennedy's iterative algorithm. Predecessors are taken from the last, which
/// keeps the end of a long else-if chain linear.
void FlowGraph::findDominators() {
  bool isFirstRound = true;
  for (bool changed = true; changed; isFirstRound = false) {
    changed = isFirstRound;
    for (uint32_t i = 1; i < nodes_.size(); ++i) {
      std::optional<uint32_t> common;
      for (BlockId predecessor : std::views::reverse(nodes_[i].predecessors)) {
        uint32_t from = position(predecessor);
        if (from < i || !isFirstRound)
          common = common ? intersect(*common, from) : from;
      }
      changed |= common != nodes_[i].dominator;
      nodes_[i].dominator = common.value_or(0);
    }
  }
}

void FlowGraph::numberTree() {
  for (size_t i = nodes_.size() - 1; i > 0; --i)
    nodes_[nodes_[i].dominator].subtreeSize += nodes_[i].subtreeSize;
  std::vector<uint32_t> nextNumber(nodes_.size(), 1);
  for (uint32_t i = 1; i < nodes_.size(); ++i) {
    Node& child = nodes_[i];
    nodes_[child.dominator].children.push_back(order_[i]);
    child.preorder = nextNumber[child.dominator];
    nextNumber[child.dominator] += child.subtreeSize;
    nextNumber[i] = child.preorder + 1;
  }
}

/// Every block of a cycle lies between the two ends of one of its back edges.
void FlowGraph::findCycles() {
  uint32_t cycleEnd = 0;
  for (uint32_t i = 0; i < nodes_.size(); ++i) {
    for (BlockId predecessor : nodes_[i].predecessors)
      cycleEnd = std::max(cycleEnd, position(predecessor) + 1);
    nodes_[i].mayRepeat = i < cycleEnd;
  }
}

/// Walks back from the jumps to a header, taking each loop within as one block. `outermost` leads
/// from a block, in some steps, to the header of the largest loop around it that has been found.
void FlowGraph::findLoop(uint32_t header, std::vector<uint32_t>& outermost) {
  SmallVector<uint32_t, 16> pending;
  for (BlockId predecessor : nodes_[header].predecessors)
    if (dominates(order_[header], predecessor))
      pending.push_back(position(predecessor));
  if (!pending.empty())
    nodes_[header].loop = header;

  while (!pending.empty()) {
    uint32_t member = pending.back();
    pending.pop_back();
    while (outermost[member] != member)
      member = std::exchange(outermost[member], outermost[outermost[member]]);
    if (member == header)
      continue;
    outermost[member] = header;
    Node& found = nodes_[member];
    (found.loop == member ? found.outerLoop : found.loop) = header;
    for (BlockId predecessor : found.predecessors)
      pending.push_back(position(predecessor));
  }
}

/// Tarjan's algorithm: an inner header comes after an outer one, so the last is taken first.
void FlowGraph::findLoops() {
  std::vector<uint32_t> outermost(nodes_.size());
  std::iota(outermost.begin(), outermost.end(), 0);
  for (uint32_t i = nodes_.size(); i-- > 0;)
    if (nodes_[i].mayRepeat)
      findLoop(i, outermost);

  for (uint32_t i = 0; i < nodes_.size(); ++i) {
    Node& member = nodes_[i];
    if (const uint32_t around = member.loop == i ? member.outerLoop : member.loop;
        around != kNoLoop) {
      nodes_[around].members.push_back(order_[i]);
      member.loopDepth = nodes_[around].loopDepth;
    }
    if (member.loop == i) {
      member.members.push_back(order_[i]);
      ++member.loopDepth;
    }
  }
}

} // namespace ingot::ir

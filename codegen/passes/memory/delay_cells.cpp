// A cell may be made well before it gets its first value, only so that a second return from a call
// in between finds the same cell. Where no call can return again, it is made with that value:
//
//   %x = make cell(absent)
//   %value = call_known @f()     =>     %value = call_known @f()
//   store .x %x, %value                 %x = make cell(%value)
//
// If that was its only store, replaceScalars can then do without it.
#include "codegen/analysis/hidden_control.h"
#include "codegen/analysis/queries.h"
#include "codegen/passes/memory/timeline.h"
#include "codegen/passes/passes.h"
#include "frontend/ir/flow_graph.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace ingot::passes {
namespace {

using namespace ir;

/// A cell stays where it is if it takes a longer search to show that it can move.
constexpr size_t kMaxSearchedBlocks = 500;

class CellDelayer {
public:
  explicit CellDelayer(Module& module) : module_(module), control_(module) {
    analysis::forEachInstruction(module, [&](ValueId value, const Instruction& instruction) {
      timeline_.append(value, control_.mayReturnAgain(instruction));
      if (instruction.op == Op::Closure)
        closures_[instruction.function()] = value;
      for (ValueId operand : instruction.operands)
        if (isEmptyCell(module[operand]))
          users_[operand].push_back(value);
    });
  }

  void run() {
    auto isCandidate = [&](const Instruction& instruction) { return isEmptyCell(instruction); };
    for (FunctionId function : module_.liveFunctions()) {
      const std::vector<ValueId> cells = analysis::selectBackwards(module_, function, isCandidate);
      if (cells.empty())
        continue;
      const FlowGraph graph(module_, function);
      std::unordered_map<ValueId, ValueId> cellsByStore;
      for (ValueId cell : cells)
        if (ValueId store = firstStore(graph, cell); store && canWaitFor(graph, cell, store))
          cellsByStore[store] = cell;
      move(function, cellsByStore);
    }
  }

private:
  bool isEmptyCell(const Instruction& instruction) const {
    return instruction.op == Op::Make && module_[instruction.layout()].kind == Kind::Cell &&
           module_[instruction.operands[0]].type.is(Kind::Absent);
  }

  /// The instruction itself, or the closure by which it is nested in `function`.
  ValueId placeIn(FunctionId function, ValueId instruction) const {
    while (instruction && module_.ownerOf(instruction) != function)
      instruction = closures_[module_.ownerOf(instruction)];
    return instruction;
  }

  /// The store that comes before every other use of a cell, if there is one.
  ValueId firstStore(const FlowGraph& graph, ValueId cell) {
    const FunctionId function = module_.ownerOf(cell);
    const std::vector<ValueId>& users = users_[cell];
    auto first = std::ranges::find_if(
        users, [&](ValueId user) { return module_.ownerOf(user) == function; });
    if (first == users.end())
      return {};
    const Instruction& store = module_[*first];
    if (store.op != Op::Store || store.operands[1] == cell)
      return {};

    auto follows = [&](ValueId user) {
      const ValueId place = placeIn(function, user);
      return place && timeline_[place] >= timeline_[*first] &&
             graph.dominates(store.block, module_[place].block);
    };
    return std::ranges::all_of(users, follows) ? *first : ValueId();
  }

  /// Whether the store runs at most once for each time that the cell is made.
  bool canWaitFor(const FlowGraph& graph, ValueId cell, ValueId store) const {
    const BlockId last = module_[store].block;
    if (!control_.capturesContinuations() && !graph.mayRepeat(last))
      return true;

    std::unordered_set<BlockId> seen;
    for (std::vector<ValueId> ends = {store}; !ends.empty();) {
      const ValueId end = ends.back();
      ends.pop_back();
      const BlockId block = module_[end].block;
      const bool isHome = block == module_[cell].block;
      if (mayReturnAgainBetween(isHome ? cell : module_[block].instructions.front(), end))
        return false;
      if (isHome)
        continue;
      for (BlockId predecessor : graph.predecessors(block)) {
        if (predecessor == last || seen.size() == kMaxSearchedBlocks)
          return false;
        if (seen.insert(predecessor).second)
          ends.push_back(module_.terminatorOf(predecessor));
      }
    }
    return true;
  }

  /// Both are of one block.
  bool mayReturnAgainBetween(ValueId first, ValueId last) const {
    return timeline_.hasReentry(timeline_[first], timeline_[last]);
  }

  void move(FunctionId function, const std::unordered_map<ValueId, ValueId>& cellsByStore) {
    std::unordered_set<ValueId> moved;
    for (auto [store, cell] : cellsByStore) {
      module_[cell].operands = {module_[store].operands[1]};
      module_[cell].block = module_[store].block;
      module_[cell].site = module_[store].site;
      moved.insert(cell);
    }
    for (BlockId block : module_[function].blocks) {
      ValueList& instructions = module_[block].instructions;
      instructions.eraseIf([&](ValueId value) { return moved.contains(value); });
      for (ValueId& value : instructions)
        if (auto found = cellsByStore.find(value); found != cellsByStore.end())
          value = found->second;
    }
  }

  Module& module_;
  const analysis::HiddenControl control_;
  Timeline timeline_;
  SideTable<FunctionId, ValueId> closures_;
  /// Of each empty cell, in the order of the code.
  std::unordered_map<ValueId, std::vector<ValueId>> users_;
};

} // namespace

void delayCells(Module& module) {
  CellDelayer(module).run();
}

} // namespace ingot::passes

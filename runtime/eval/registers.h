// Gives the values of a function their registers, by a linear scan.
//
// Values share a register where that saves a move: what is loaded from a variable or stored to one
// lives in the variable's register, and what is computed for a jump in that of its parameter. So
// `i = i + 1` is one instruction.
#pragma once

#include "runtime/eval/code.h"
#include "runtime/eval/scopes.h"

namespace ingot::eval {

class Registers {
public:
  Registers(const ir::Module& module, Scopes& scopes) : module_(module), scopes_(scopes) {}

  /// Gives the number of registers. The rest answers for the functions allocated so far.
  uint32_t allocate(ir::FunctionId function);

  Register of(ir::ValueId root) const { return registerAt(lives_[homeOf(root)].index); }
  /// The instructions of a block that need code.
  const std::vector<ir::ValueId>& stepsOf(ir::BlockId block) const { return blocks_[block].steps; }
  bool isBackEdge(ir::BlockId from, ir::BlockId to) const {
    return blocks_[to].position <= blocks_[from].position;
  }

private:
  /// Steps are numbered in reverse postorder, two apart.
  using Position = uint32_t;

  struct Life {
    Position definition = 0;
    Position start = UINT32_MAX;
    Position end = 0;
    Position lastRead = 0;
    /// The value whose register it shares, if any.
    ir::ValueId home;
    uint32_t index = 0;

    void include(Position position);
  };

  struct BlockFacts {
    Position position = 0;
    std::vector<ir::ValueId> steps;
  };

  ir::ValueId homeOf(ir::ValueId root) const;
  /// The variable that a step loads, stores or makes, if any.
  ir::ValueId variableOf(ir::ValueId step) const;
  bool isStoredBetween(ir::ValueId variable, Position after, Position before);
  void share(ir::ValueId value, ir::ValueId home);

  void define(ir::ValueId value, Position position);
  void number(ir::BlockId block);
  void extendOverLoops();
  void shareLoads(ir::BlockId block);
  void shareStores(ir::BlockId block);
  void shareArguments(ir::BlockId block);
  void dropNeedlessMoves(ir::BlockId block);
  uint32_t scan();

  const ir::Module& module_;
  Scopes& scopes_;
  SideTable<ir::ValueId, Life> lives_;
  SideTable<ir::BlockId, BlockFacts> blocks_;

  // Of the current function.
  ir::FunctionId function_;
  Position position_ = 0;
  std::vector<ir::ValueId> values_;
  /// From the header to the jump back to it, in the order of those jumps.
  std::vector<std::pair<Position, Position>> loops_;
  std::unordered_map<ir::ValueId, std::vector<Position>> stores_;
};

} // namespace ingot::eval

// Which values a function uses, and which of them it takes from the functions around it.
#pragma once

#include "frontend/ir/module.h"

#include <unordered_map>

namespace ingot::eval {

class Scopes {
public:
  struct Scope {
    /// Those that can be reached, in reverse postorder.
    std::vector<ir::BlockId> blocks;
    /// The `closure` instruction, whose value the function has without capturing it.
    ir::ValueId self;
    std::vector<ir::ValueId> captures;
    std::unordered_map<ir::ValueId, uint32_t> captureIndices;
  };

  Scopes(ir::Module& module, bool hasContinuations);

  /// The first function to be asked for in any nest must be the outermost.
  const Scope& of(ir::FunctionId function);

  /// The value that is left when aliases are seen through. The rest takes only such values.
  ir::ValueId rootOf(ir::ValueId value) const;
  uint32_t useCount(ir::ValueId root) const { return facts_[root].useCount; }
  /// Whether it is a cell that nothing sees but the loads and stores of its own function.
  bool isVariable(ir::ValueId root) const;

  /// Whether leaving the instruction out would change what the program does.
  bool isNeeded(ir::ValueId instruction) const;

  /// Calls `visit` with each root that an instruction reads.
  void forEachUse(const ir::Instruction& instruction, auto visit) {
    for (const ir::ValueId operand : instruction.operands)
      visit(rootOf(operand));
    if (instruction.op == ir::Op::Closure) {
      for (const ir::ValueId captured : of(instruction.function()).captures)
        visit(captured);
    }
  }

private:
  struct Facts {
    uint32_t useCount = 0;
    /// The uses as the object of a load or a store in its own function.
    uint32_t accessCount = 0;
  };

  bool isOnlyAlias(const ir::Instruction& instruction) const;
  void noteUses(const ir::Instruction& instruction, ir::FunctionId function, Scope& scope);

  const ir::Module& module_;
  bool hasContinuations_;
  ir::ValueId unspecified_;
  std::unordered_map<ir::FunctionId, Scope> scopes_;
  SideTable<ir::ValueId, Facts> facts_;
};

} // namespace ingot::eval

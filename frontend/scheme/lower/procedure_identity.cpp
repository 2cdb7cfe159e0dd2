#include "frontend/scheme/lower/procedure_identity.h"

#include <utility>

namespace ingot::scheme {
namespace {

using ir::FunctionId;
using ir::ValueId;

/// For each function, some others.
using FunctionRelation = SideTable<FunctionId, std::vector<FunctionId>>;

SideTable<FunctionId, bool> reachedFrom(std::vector<FunctionId> pending,
                                        const FunctionRelation& successors) {
  SideTable<FunctionId, bool> isReached;
  while (!pending.empty()) {
    const FunctionId function = pending.back();
    pending.pop_back();
    if (!std::exchange(isReached[function], true))
      pending.insert(pending.end(), successors[function].begin(), successors[function].end());
  }
  return isReached;
}

class IdentitySettler {
public:
  explicit IdentitySettler(ir::Module& module) : module_(module) {}

  void run() {
    forEachInstruction([&](const ir::Instruction& instruction) {
      if (instruction.op == ir::Op::Closure)
        parents_[instruction.function()] = module_[instruction.block].function;
    });
    forEachInstruction([&](const ir::Instruction& instruction) { noteOperands(instruction); });

    const SideTable<FunctionId, bool> isOpen = reachedFrom(std::move(open_), capturers_);
    for (FunctionId function : module_.functions.ids())
      module_[function].hasIdentity = isOpen[function];
    // One that is only called stays nested, where the optimiser does best with it.
    std::erase_if(values_, [&](FunctionId function) { return isOpen[function]; });
    makeConstants(reachedFrom(std::move(values_), captured_));
  }

private:
  template <typename Visit>
  void forEachInstruction(Visit visit) {
    for (ir::BlockId block : module_.blocks.ids())
      for (ValueId value : module_[block].instructions)
        visit(module_[value]);
  }

  void noteOperands(const ir::Instruction& user) {
    for (size_t i = 0; i < user.operands.size(); ++i) {
      const ir::Instruction& operand = module_[user.operands[i]];
      const bool isOnlyNamed = i == 0 && (user.isCall() || user.op == ir::Op::Declare);
      if (operand.op == ir::Op::Closure && !isOnlyNamed)
        values_.push_back(operand.function());
      if (operand.op != ir::Op::Constant)
        noteCapture(module_[user.block].function, user.operands[i]);
    }
  }

  /// Each function from the user outwards has to carry the value in.
  void noteCapture(FunctionId user, ValueId value) {
    const ir::Instruction& definition = module_[value];
    const FunctionId owner = module_.ownerOf(value);
    for (; user && user != owner; user = parents_[user]) {
      if (std::exchange(lastCaptures_[user], value) == value)
        return;
      if (definition.op == ir::Op::Closure) {
        captured_[user].push_back(definition.function());
        capturers_[definition.function()].push_back(user);
      } else {
        open_.push_back(user);
      }
    }
  }

  void makeConstants(const SideTable<FunctionId, bool>& isConstant) {
    auto isReplaced = [&](ValueId value) {
      return module_[value].op == ir::Op::Closure && isConstant[module_[value].function()];
    };
    forEachInstruction([&](ir::Instruction& instruction) {
      for (ValueId& operand : instruction.operands)
        if (isReplaced(operand))
          operand = module_.staticClosure(module_[operand].function());
    });
    for (ir::BlockId block : module_.blocks.ids())
      module_[block].instructions.eraseIf(isReplaced);
  }

  ir::Module& module_;
  SideTable<FunctionId, FunctionId> parents_;
  SideTable<FunctionId, ValueId> lastCaptures_;
  /// The functions whose closures each one captures, and those that capture its own.
  FunctionRelation captured_;
  FunctionRelation capturers_;
  /// The functions that capture something other than a closure.
  std::vector<FunctionId> open_;
  /// The functions that are not only called.
  std::vector<FunctionId> values_;
};

} // namespace

void settleProcedureIdentity(ir::Module& module) {
  IdentitySettler(module).run();
}

} // namespace ingot::scheme

#include "codegen/llvm/machine/live_slots.h"

#include "codegen/llvm/machine/calls.h"
#include "runtime/abi/frame_maps.h"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/PseudoSourceValue.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace ingot::backend {
namespace {

using Point = ir::Liveness::Point;
using Variable = ir::Liveness::Variable;

/// Whether the program only loads and stores it whole. One that is never loaded is a debugger's.
bool isPlainVariable(const llvm::AllocaInst& slot) {
  const auto isWholeAccess = [&](const llvm::User* user) {
    return llvm::getLoadStorePointerOperand(user) == &slot &&
           llvm::getLoadStoreType(user) == slot.getAllocatedType() &&
           !(llvm::isa<llvm::StoreInst>(user) && user->getOperand(0) == &slot);
  };
  return llvm::all_of(slot.users(), isWholeAccess) &&
         llvm::any_of(slot.users(), llvm::IsaPred<llvm::LoadInst>);
}

/// How many bytes of arguments a tail call passes on the stack. It may leave the function's own
/// where they are, with no instruction to show for it.
int64_t stackBytesOfTailCall(const llvm::MachineInstr& instruction) {
  const bool isTailCall = instruction.isCall() && instruction.isReturn();
  const llvm::Function* callee = isTailCall ? calleeOf(instruction) : nullptr;
  if (callee == nullptr)
    return 0;
  constexpr int64_t kFloatRegisters = 8;
  const int64_t wordRegisters = callee->getParent()->getTargetTriple().isAArch64() ? 8 : 6;
  const int64_t floats = llvm::count_if(
      callee->args(), [](const llvm::Argument& each) { return each.getType()->isDoubleTy(); });
  const int64_t words = static_cast<int64_t>(callee->arg_size()) - floats;
  return (std::max<int64_t>(words - wordRegisters, 0) +
          std::max<int64_t>(floats - kFloatRegisters, 0)) *
         static_cast<int64_t>(abi::kWordSize);
}

class SlotFinder {
public:
  explicit SlotFinder(llvm::MachineFunction& function)
      : function_(function), frame_(function.getFrameInfo()) {}

  LiveSlots run() {
    for (int index = frame_.getObjectIndexBegin(); index < frame_.getObjectIndexEnd(); ++index)
      classify(index);

    // A block's number is also that of its first point.
    for (unsigned block = 0; block < function_.getNumBlockIDs(); ++block)
      liveness_.addPoint();
    for (llvm::MachineBasicBlock& block : function_) {
      Point last = block.getNumber();
      for (llvm::MachineInstr& instruction : block)
        last = add(instruction, last);
      for (const llvm::MachineBasicBlock* successor : block.successors())
        liveness_.addEdge(last, successor->getNumber());
    }
    slots_.changes = liveness_.solve();
    return std::move(slots_);
  }

private:
  void classify(int index) {
    if (frame_.isDeadObjectIndex(index) ||
        frame_.getObjectSize(index) < static_cast<int64_t>(abi::kWordSize))
      return;
    const llvm::AllocaInst* variable = frame_.getObjectAllocation(index);
    const bool isTracked = frame_.isSpillSlotObjectIndex(index) ||
                           frame_.isFixedObjectIndex(index) ||
                           (variable && isPlainVariable(*variable));
    if (!isTracked) {
      slots_.alwaysLive.push_back(index);
      return;
    }
    if (variable)
      byAddress_[variable] = index;
    variables_[index] = slots_.tracked.size();
    slots_.tracked.push_back(index);
  }

  /// The frame indices that an instruction touches. In a large frame, AArch64 reaches variables
  /// through a base register, and then only the description of the access names the slot.
  llvm::SmallVector<int> slotsOf(const llvm::MachineInstr& instruction) const {
    llvm::SmallVector<int> indices;
    if (!instruction.mayLoadOrStore())
      return indices;
    for (const llvm::MachineOperand& operand : instruction.operands()) {
      if (operand.isFI())
        indices.push_back(operand.getIndex());
    }
    if (!indices.empty())
      return indices;
    for (const llvm::MachineMemOperand* access : instruction.memoperands()) {
      if (const auto* slot =
              llvm::dyn_cast_or_null<llvm::FixedStackPseudoSourceValue>(access->getPseudoValue()))
        indices.push_back(slot->getFrameIndex());
      else if (const auto known = byAddress_.find(access->getValue()); known != byAddress_.end())
        indices.push_back(known->second);
    }
    return indices;
  }

  void forEachFixedSlotIn(int64_t begin, int64_t end, auto visit) const {
    for (int index = frame_.getObjectIndexBegin(); index < 0; ++index) {
      const auto variable = variables_.find(index);
      if (variable != variables_.end() && frame_.getObjectOffset(index) >= begin &&
          frame_.getObjectOffset(index) + frame_.getObjectSize(index) <= end)
        visit(variable->second);
    }
  }

  /// An argument of a tail call has an index of its own, though it lies where the function's did.
  void overwriteArguments(int index, Point point) {
    const int64_t offset = frame_.getObjectOffset(index);
    forEachFixedSlotIn(offset, offset + frame_.getObjectSize(index),
                       [&](Variable slot) { liveness_.addWrite(point, slot); });
  }

  /// Gives the last point so far.
  Point add(llvm::MachineInstr& instruction, Point last) {
    for (const int index : slotsOf(instruction)) {
      const auto variable = variables_.find(index);
      if (variable == variables_.end())
        continue;
      last = liveness_.addPointAfter(last);
      if (instruction.mayLoad())
        liveness_.addRead(last, variable->second);
      else if (frame_.isFixedObjectIndex(index))
        overwriteArguments(index, last);
      else
        liveness_.addWrite(last, variable->second);
    }

    if (const int64_t bytes = stackBytesOfTailCall(instruction); bytes != 0) {
      last = liveness_.addPointAfter(last);
      forEachFixedSlotIn(0, bytes, [&](Variable slot) { liveness_.addRead(last, slot); });
    } else if (mayAwaitCollection(instruction)) {
      last = liveness_.addPointAfter(last);
      instruction.setCFIType(function_, liveness_.ask(last) + 1);
    }
    return last;
  }

  llvm::MachineFunction& function_;
  const llvm::MachineFrameInfo& frame_;
  llvm::DenseMap<int, Variable> variables_;
  llvm::DenseMap<const llvm::Value*, int> byAddress_;
  ir::Liveness liveness_;
  LiveSlots slots_;
};

} // namespace

LiveSlots findLiveSlots(llvm::MachineFunction& function) {
  return SlotFinder(function).run();
}

// The number is kept as the call's CFI type, which nothing else here uses. LLVM gives that to the
// copies of an instruction, and merges no calls that differ in it.
std::optional<size_t> numberOfCall(const llvm::MachineInstr& instruction) {
  const uint32_t type = instruction.getCFIType();
  return type == 0 ? std::nullopt : std::optional<size_t>(type - 1);
}

} // namespace ingot::backend

#include "codegen/llvm/optimize/quick_code.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace ingot::backend {
namespace {

/// In instructions.
constexpr size_t kLongestPlainFunction = 2'000;
constexpr size_t kLongestBlock = 200;

/// A float that is made from its bits takes no place in the pool.
void spellOutFloats(llvm::Instruction& instruction) {
  auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
  for (llvm::Use& operand : instruction.operands()) {
    const auto* number = llvm::dyn_cast<llvm::ConstantFP>(operand);
    if (!number)
      continue;
    llvm::Instruction* next = phi ? phi->getIncomingBlock(operand)->getTerminator() : &instruction;
    // A branch may have two edges to the phi, which must bring one value.
    if (phi && next->getNumSuccessors() > 1)
      continue;
    llvm::Constant* bits =
        llvm::ConstantInt::get(number->getContext(), number->getValue().bitcastToAPInt());
    operand.set(new llvm::BitCastInst(bits, number->getType(), "", next->getIterator()));
  }
}

/// From the end, so that no instruction is moved twice.
void cutUp(llvm::BasicBlock& block) {
  size_t length = 0;
  llvm::Instruction* next = block.getTerminator()->getPrevNode();
  while (next && !llvm::isa<llvm::PHINode, llvm::AllocaInst>(next)) {
    llvm::Instruction* first = std::exchange(next, next->getPrevNode());
    if (++length % kLongestBlock == 0)
      block.splitBasicBlock(first);
  }
}

} // namespace

void easeCodeGeneration(llvm::Function& function) {
  if (function.getInstructionCount() <= kLongestPlainFunction)
    return;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    spellOutFloats(instruction);
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(function))
    cutUp(block);
}

void easeSelection(llvm::Function& function) {
  for (llvm::BasicBlock& block : function) {
    if (llvm::isa<llvm::UnreachableInst>(block.getTerminator()))
      llvm::IRBuilder<>(block.getTerminator()).CreateIntrinsic(llvm::Intrinsic::trap, {});
  }
}

} // namespace ingot::backend

#include "codegen/llvm/threads.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

namespace ingot::backend {
namespace {

/// As runtime/abi/thread.h declares it.
constexpr llvm::StringLiteral kFlag = "ingot_may_start_threads";
constexpr llvm::StringLiteral kAttribute = "ingot-threads";

/// Raw floats are only in arrays that one thread alone can reach, or in boxes that never change.
bool mayRace(const llvm::Instruction& access) {
  const llvm::Value* address = llvm::getLoadStorePointerOperand(&access);
  if (address == nullptr || access.isAtomic() || llvm::getLoadStoreType(&access)->isDoubleTy())
    return false;
  // The runtime's own variables are the thread's, or have locks.
  return !llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(llvm::getUnderlyingObject(address));
}

void foldFlag(llvm::GlobalVariable& flag, bool hasThreads) {
  llvm::SmallPtrSet<llvm::Function*, 16> readers;
  for (llvm::User* user : llvm::make_early_inc_range(flag.users())) {
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
      readers.insert(load->getFunction());
      load->replaceAllUsesWith(llvm::ConstantInt::get(load->getType(), hasThreads ? 1 : 0));
      load->eraseFromParent();
    }
  }
  for (llvm::Function* reader : readers) {
    do {
      for (llvm::BasicBlock& block : *reader)
        llvm::SimplifyInstructionsInBlock(&block);
    } while (llvm::removeUnreachableBlocks(*reader));
    for (llvm::BasicBlock& block : llvm::make_early_inc_range(*reader))
      llvm::MergeBlockIntoPredecessor(&block);
  }
}

} // namespace

void allowForRaces(llvm::Instruction& access, bool mayPublish) {
  llvm::Type* type = llvm::getLoadStoreType(&access);
  const uint64_t bits = access.getDataLayout().getTypeSizeInBits(type);
  // No other is read in one step, and none of those can be a pointer.
  if (type->isVectorTy() || type->isAggregateType() || bits < 8 || bits > 64 ||
      llvm::getLoadStoreAlignment(&access).value() * 8 < bits)
    return;
  if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&access))
    store->setAtomic(mayPublish ? llvm::AtomicOrdering::Release : llvm::AtomicOrdering::Unordered);
  else
    llvm::cast<llvm::LoadInst>(access).setAtomic(llvm::AtomicOrdering::Unordered);
}

void declareThreads(llvm::Module& module) {
  llvm::Type* byte = llvm::Type::getInt8Ty(module.getContext());
  llvm::GlobalVariable* flag = module.getOrInsertGlobal(kFlag, byte);
  flag->setInitializer(llvm::ConstantInt::get(byte, 1));
  flag->setConstant(true);
  for (llvm::Function& function : module) {
    if (function.isDeclaration())
      continue;
    function.addFnAttr(kAttribute);
    // A loop of unordered accesses would become a call of a copier that no library has.
    function.addFnAttr("no-builtin-memcpy");
    function.addFnAttr("no-builtin-memmove");
  }
}

void fitRuntimeToThreads(llvm::Module& module) {
  const auto isThreaded = [](const llvm::Function& each) {
    return each.hasFnAttribute(kAttribute);
  };
  const bool hasThreads = llvm::any_of(module, isThreaded);
  if (llvm::GlobalVariable* flag = module.getNamedGlobal(kFlag))
    foldFlag(*flag, hasThreads);
  if (!hasThreads)
    return;
  for (llvm::Function& function : module) {
    if (isThreaded(function))
      continue;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (mayRace(instruction))
        allowForRaces(instruction);
    }
  }
}

} // namespace ingot::backend

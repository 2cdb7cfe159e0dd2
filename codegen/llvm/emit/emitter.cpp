#include "codegen/llvm/emit/emitter.h"

#include "runtime/abi/entry_points.h"

#include <llvm/IR/InlineAsm.h>

namespace ingot::backend {
namespace {

llvm::CallInst::TailCallKind tailCallKind(ir::Frame frame) {
  switch (frame) {
  case ir::Frame::Kept:
    return llvm::CallInst::TCK_NoTail;
  case ir::Frame::Replaced:
    return llvm::CallInst::TCK_MustTail;
  case ir::Frame::Either:
    return llvm::CallInst::TCK_Tail;
  }
  llvm_unreachable("unknown frame");
}

} // namespace

Emitter::Emitter(Unit& unit, llvm::Function& function)
    : IRBuilder(llvm::BasicBlock::Create(function.getContext(), "entry", &function)), unit_(unit) {}

void Emitter::setSite(ir::SiteId site) {
  site_ = site;
  if (unit_.locations.isDescribed())
    SetCurrentDebugLocation(site ? unit_.locations.of(site) : nullptr);
}

llvm::BasicBlock* Emitter::addBlock(const llvm::Twine& name) {
  llvm::BasicBlock* current = GetInsertBlock();
  return llvm::BasicBlock::Create(getContext(), name, current->getParent(), current->getNextNode());
}

void Emitter::require(llvm::Value* condition, llvm::function_ref<void()> fail) {
  llvm::BasicBlock* passed = addBlock("passed");
  auto* failed = llvm::BasicBlock::Create(getContext(), "failed", passed->getParent());
  CreateCondBr(condition, passed, failed);
  SetInsertPoint(failed);
  fail();
  CreateUnreachable();
  SetInsertPoint(passed);
}

llvm::Type* Emitter::typeOf(ir::Representation representation) {
  return machineType(getContext(), representation);
}

llvm::Value* Emitter::box(llvm::Value* raw, ir::Representation from) {
  switch (from) {
  case ir::Representation::Tagged:
    return raw;
  case ir::Representation::Int:
    return CreateShl(raw, abi::kTagBits, "", /*HasNUW=*/false, /*HasNSW=*/true);
  case ir::Representation::Float:
    return call(unit_.runtime.boxFloat(), raw);
  case ir::Representation::Bool:
    return CreateSelect(raw, word(abi::kTrue), word(abi::kFalse));
  case ir::Representation::Word:
    return call(unit_.runtime.boxWord(), raw);
  case ir::Representation::Either:
    break;
  }
  llvm_unreachable("the representation is not one value");
}

llvm::Value* Emitter::unbox(llvm::Value* tagged, ir::Representation to) {
  switch (to) {
  case ir::Representation::Tagged:
    return tagged;
  case ir::Representation::Int:
    return CreateAShr(tagged, abi::kTagBits, "", /*isExact=*/true);
  case ir::Representation::Float:
    return call(unit_.runtime.unboxFloat(), tagged);
  case ir::Representation::Bool:
    return CreateICmpNE(tagged, word(abi::kFalse));
  case ir::Representation::Word:
    return call(unit_.runtime.unboxWord(), tagged);
  case ir::Representation::Either:
    break;
  }
  llvm_unreachable("the representation is not one value");
}

llvm::Value* Emitter::toBits(llvm::Value* value) {
  return CreateZExtOrBitCast(value, getInt64Ty());
}

llvm::Value* Emitter::fromBits(llvm::Value* bits, llvm::Type* type) {
  return CreateTruncOrBitCast(bits, type);
}

llvm::Value* Emitter::address(llvm::Value* tagged, int64_t offset) {
  return CreatePtrAdd(CreateIntToPtr(tagged, getPtrTy()),
                      llvm::ConstantInt::getSigned(getInt64Ty(), offset));
}

llvm::CallInst* Emitter::call(llvm::FunctionCallee callee, llvm::ArrayRef<llvm::Value*> arguments,
                              ir::Frame frame) {
  llvm::CallInst* call = CreateCall(callee, arguments);
  call->setTailCallKind(tailCallKind(frame));
  call->setDebugLoc(unit_.locations.of(site_));
  // An error is located by its return address, so two calls must never become one.
  if (frame != ir::Frame::Replaced)
    call->setCannotMerge();
  return call;
}

llvm::CallInst* Emitter::callBody(ir::FunctionId function, llvm::ArrayRef<llvm::Value*> arguments,
                                  ir::Frame frame) {
  const Body& body = unit_.prototypes.bodyOf(function);
  llvm::SmallVector<llvm::Value*> passed;
  for (llvm::Type* type : body.function->getFunctionType()->params())
    passed.push_back(llvm::PoisonValue::get(type));
  llvm::SmallVector<llvm::Value*> buffered(body.bufferedCount);

  for (auto [argument, place] : llvm::zip_equal(arguments, body.places)) {
    if (place.isInBuffer)
      buffered[place.index] = toBits(argument);
    else if (argument->getType() == passed[place.index]->getType())
      passed[place.index] = argument;
    else
      passed[place.index] = toBits(argument);
  }
  if (frame != ir::Frame::Replaced && unit_.control.mayHandleOverflowIn(function))
    completeStores();
  storeBuffered(buffered);
  return call(body.function, passed, frame);
}

void Emitter::completeStores() {
  auto* type = llvm::FunctionType::get(getVoidTy(), false);
  llvm::CallInst* reader = CreateCall(llvm::InlineAsm::get(type, "", "", /*hasSideEffects=*/true));
  reader->setMemoryEffects(llvm::MemoryEffects::readOnly() |
                           llvm::MemoryEffects::inaccessibleMemOnly());
}

llvm::Value* Emitter::loadBuffered(llvm::Value* index) {
  llvm::Value* buffer =
      CreateLoad(getPtrTy(), CreateThreadLocalAddress(unit_.runtime.arguments()), "arguments");
  return CreateLoad(getInt64Ty(), CreateGEP(getInt64Ty(), buffer, index));
}

void Emitter::storeBuffered(llvm::ArrayRef<llvm::Value*> words) {
  if (words.empty())
    return;
  if (words.size() > abi::kMinArgumentRoom)
    call(unit_.runtime.reserveArguments(), getInt64(abi::kRegisterArguments + words.size()));
  llvm::Value* buffer =
      CreateLoad(getPtrTy(), CreateThreadLocalAddress(unit_.runtime.arguments()), "arguments");
  for (auto [index, value] : llvm::enumerate(words))
    CreateStore(value, CreateConstGEP1_64(getInt64Ty(), buffer, index));
}

} // namespace ingot::backend

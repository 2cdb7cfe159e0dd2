#include "codegen/llvm/emit/foreign_calls.h"

namespace ingot::backend {
namespace {

using Sort = ir::CType::Sort;

llvm::Type* machineTypeOf(Emitter& emitter, ir::CType type) {
  switch (type.sort) {
  case Sort::Void:
    return emitter.getVoidTy();
  case Sort::Signed:
  case Sort::Unsigned:
    return emitter.getIntNTy(type.bits);
  case Sort::Floating:
    return type.bits == 32 ? emitter.getFloatTy() : emitter.getDoubleTy();
  case Sort::Bytes:
    return emitter.getPtrTy();
  }
  llvm_unreachable("unknown C type");
}

/// An integer of any width is passed as a whole word, which both targets accept.
llvm::Value* toC(Emitter& emitter, ir::CType type, llvm::Value* value) {
  if (type.sort == Sort::Floating)
    return emitter.CreateFPTrunc(value, machineTypeOf(emitter, type));
  if (type.sort != Sort::Bytes)
    return emitter.call(emitter.unit().runtime.primitive(ir::Primitive::IntegerToWord), value);
  constexpr int64_t kItems = sizeof(abi::Bytevector) - static_cast<size_t>(abi::Bytevector::kTag);
  return emitter.CreateSelect(emitter.CreateICmpEQ(value, emitter.word(abi::kFalse)),
                              llvm::ConstantPointerNull::get(emitter.getPtrTy()),
                              emitter.address(value, kItems));
}

llvm::Value* fromC(Emitter& emitter, ir::CType type, llvm::Value* value) {
  if (type.sort == Sort::Void)
    return emitter.word(abi::Value::fixnum(0));
  if (type.sort == Sort::Floating)
    return emitter.CreateFPExt(value, emitter.getDoubleTy());
  const bool isSigned = type.sort == Sort::Signed;
  return emitter.call(
      emitter.unit().runtime.primitive(ir::Primitive::WordToInteger),
      {emitter.CreateIntCast(value, emitter.getInt64Ty(), isSigned), emitter.getInt1(isSigned)});
}

/// The prefix does not reach the object file. It keeps LLVM from taking the function for one that
/// it knows, or that the runtime declares, with another prototype.
llvm::Value* declareInC(Emitter& emitter, const std::string& name, llvm::FunctionType* type) {
  return emitter.unit().output.getOrInsertFunction('\1' + name, type).getCallee();
}

/// At least as many as there are on either target.
size_t countStackWords(const ir::CSignature& signature) {
  const size_t floats = std::ranges::count(signature.parameters, Sort::Floating, &ir::CType::sort);
  const size_t others = signature.parameters.size() - floats;
  return floats - std::min(floats, ir::kFewestFloatingRegisters) + others -
         std::min(others, ir::kFewestGeneralRegisters);
}

llvm::CallInst* callInC(Emitter& emitter, const std::string& name, llvm::FunctionType* type,
                        llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::CallInst* call = emitter.call({type, declareInC(emitter, name, type)}, arguments);
  call->setDoesNotThrow();
  return call;
}

/// As runtime/ffi/crossing.h describes.
llvm::Value* crossToC(Emitter& emitter, const ir::CSignature& signature, llvm::FunctionType* type,
                      llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::Type* word = emitter.getInt64Ty();
  callInC(emitter, "ingot_prepare_call_of_c",
          llvm::FunctionType::get(emitter.getVoidTy(), {word, word}, false),
          {emitAddressInC(emitter, signature.name), emitter.getInt64(countStackWords(signature))});
  llvm::Value* result = callInC(emitter, "ingot_cross_to_c", type, arguments);
  callInC(emitter, "ingot_finish_call_of_c", llvm::FunctionType::get(emitter.getVoidTy(), false),
          {});
  return result;
}

} // namespace

llvm::Value* emitForeignCall(Emitter& emitter, const ir::CSignature& signature,
                             llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::SmallVector<llvm::Value*> values;
  llvm::SmallVector<llvm::Type*> types;
  for (auto [type, argument] : llvm::zip_equal(signature.parameters, arguments)) {
    values.push_back(toC(emitter, type, argument));
    types.push_back(values.back()->getType());
  }
  // The function may be variadic, and on x86-64 must then be told how many floats there are.
  auto* type = llvm::FunctionType::get(machineTypeOf(emitter, signature.result), types, true);
  llvm::Value* result = emitter.unit().callsCDirectly
                            ? callInC(emitter, signature.name, type, values)
                            : crossToC(emitter, signature, type, values);
  return fromC(emitter, signature.result, result);
}

llvm::Value* emitAddressInC(Emitter& emitter, const std::string& name) {
  llvm::Value* function =
      declareInC(emitter, name, llvm::FunctionType::get(emitter.getVoidTy(), true));
  return emitter.CreatePtrToInt(function, emitter.getInt64Ty());
}

} // namespace ingot::backend

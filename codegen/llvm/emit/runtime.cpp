#include "codegen/llvm/emit/runtime.h"

#include "frontend/ir/primitive.h"
#include "runtime/abi/entry_points.h"

#include <algorithm>

namespace ingot::backend {
namespace {

/// The LLVM type in which both targets pass a C++ type.
template <typename T>
struct Lowered {
  static llvm::Type* get(llvm::LLVMContext& context) {
    if constexpr (std::is_void_v<T>) {
      return llvm::Type::getVoidTy(context);
    } else if constexpr (std::is_pointer_v<T>) {
      return llvm::PointerType::getUnqual(context);
    } else if constexpr (std::is_same_v<T, double>) {
      return llvm::Type::getDoubleTy(context);
    } else {
      static_assert(std::is_same_v<T, abi::Value> || std::is_same_v<T, size_t>);
      return llvm::Type::getInt64Ty(context);
    }
  }
};

template <typename Result, typename... Parameters>
struct Lowered<Result(Parameters...)> {
  static llvm::FunctionType* get(llvm::LLVMContext& context) {
    return llvm::FunctionType::get(Lowered<Result>::get(context),
                                   {Lowered<Parameters>::get(context)...}, false);
  }
};

void describeEffect(llvm::Function& function, const ir::PrimitiveInfo& info) {
  if (info.result.type.isNone()) {
    function.setDoesNotReturn();
    return;
  }
  if (info.effect != ir::Effect::Pure && info.effect != ir::Effect::Reads)
    return;
  function.setWillReturn();

  // Even memory that cannot change was initialised once, and the call must stay after that.
  bool takesObjects = std::ranges::any_of(info.parameters, [](const ir::OperandType& parameter) {
    return parameter.representation == ir::Representation::Tagged;
  });
  if (info.effect == ir::Effect::Reads || takesObjects)
    function.setOnlyReadsMemory();
  else
    function.setDoesNotAccessMemory();
}

} // namespace

llvm::Type* machineType(llvm::LLVMContext& context, ir::Representation representation) {
  switch (representation) {
  case ir::Representation::Tagged:
  case ir::Representation::Int:
  case ir::Representation::Word:
  case ir::Representation::Either: // Its double is a value apart: see either.h.
    return llvm::Type::getInt64Ty(context);
  case ir::Representation::Float:
    return llvm::Type::getDoubleTy(context);
  case ir::Representation::Bool:
    return llvm::Type::getInt1Ty(context);
  }
  llvm_unreachable("unknown representation");
}

llvm::FunctionType* codeType(llvm::LLVMContext& context) {
  return Lowered<std::remove_pointer_t<abi::Code>>::get(context);
}

llvm::Function* Runtime::declare(llvm::StringRef symbol, llvm::FunctionType* type) {
  if (llvm::Function* known = output_.getFunction(symbol))
    return known;
  auto* function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, symbol, output_);
  function->setDSOLocal(true);
  function->setDoesNotThrow();
  for (llvm::Argument& parameter : function->args()) {
    if (parameter.getType()->isIntegerTy(1))
      parameter.addAttr(llvm::Attribute::ZExt);
  }
  return function;
}

llvm::Function* Runtime::primitive(ir::Primitive primitive) {
  const ir::PrimitiveInfo& info = ir::infoOf(primitive);
  if (llvm::Function* known = output_.getFunction(info.symbol))
    return known;

  llvm::LLVMContext& context = output_.getContext();
  llvm::SmallVector<llvm::Type*> parameters;
  for (const ir::OperandType& parameter : info.parameters)
    parameters.push_back(machineType(context, parameter.representation));
  llvm::Type* result = info.isVoid ? llvm::Type::getVoidTy(context)
                                   : machineType(context, info.result.representation);

  llvm::Function* function =
      declare(info.symbol, llvm::FunctionType::get(result, parameters, false));
  describeEffect(*function, info);
  if (primitive == ir::Primitive::Fail)
    function->addFnAttr(llvm::Attribute::Cold);
  return function;
}

llvm::GlobalVariable* Runtime::arguments() {
  static_assert(offsetof(abi::Thread, arguments) == 0);
  // The inlined runtime uses the other fields, so LLVM must know the whole size.
  llvm::Type* type =
      llvm::ArrayType::get(llvm::Type::getInt8Ty(output_.getContext()), sizeof(abi::Thread));
  llvm::GlobalVariable* variable = output_.getOrInsertGlobal("ingot_thread", type);
  variable->setAlignment(llvm::Align(alignof(abi::Thread)));
  variable->setDSOLocal(true);
  variable->setThreadLocalMode(llvm::GlobalValue::LocalExecTLSModel);
  return variable;
}

#define DECLARE(symbol) declare(#symbol, Lowered<decltype(abi::symbol)>::get(output_.getContext()))

llvm::Function* Runtime::reserveArguments() {
  return DECLARE(ingot_reserve_arguments);
}
llvm::Function* Runtime::allocate() {
  return DECLARE(ingot_allocate);
}
llvm::Function* Runtime::remember() {
  return DECLARE(ingot_remember);
}
llvm::Function* Runtime::boxFloat() {
  return DECLARE(ingot_box_float);
}
llvm::Function* Runtime::unboxFloat() {
  return DECLARE(ingot_unbox_float);
}
llvm::Function* Runtime::boxWord() {
  return DECLARE(ingot_box_word);
}
llvm::Function* Runtime::unboxWord() {
  return DECLARE(ingot_unbox_word);
}
llvm::Function* Runtime::listArguments() {
  return DECLARE(ingot_list_arguments);
}
llvm::Function* Runtime::construct() {
  return DECLARE(ingot_construct);
}
llvm::Function* Runtime::getMember() {
  return DECLARE(ingot_get_member);
}
llvm::Function* Runtime::setMember() {
  return DECLARE(ingot_set_member);
}

llvm::Function* Runtime::wrongArgumentCount() {
  llvm::Function* function = DECLARE(ingot_wrong_argument_count);
  function->setDoesNotReturn();
  function->addFnAttr(llvm::Attribute::Cold);
  return function;
}

#undef DECLARE

} // namespace ingot::backend

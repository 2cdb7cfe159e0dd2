#include "codegen/llvm/emit/prototypes.h"

#include "codegen/llvm/emit/names.h"
#include "codegen/llvm/emit/runtime.h"

#include <algorithm>
#include <array>

namespace ingot::backend {
namespace {

/// The argument registers that both targets have.
constexpr unsigned kWordRegisters = 6;
constexpr unsigned kFloatRegisters = 8;

/// The prototype of a tail group: this many words, and then this many doubles.
struct Registers {
  unsigned words = 0;
  unsigned floats = 0;
};

bool isFloat(const ir::Module& module, ir::ValueId value) {
  return module[value].representation == ir::Representation::Float;
}

SideTable<ir::TailGroupId, Registers> sizeTailGroups(const ir::Module& module) {
  SideTable<ir::TailGroupId, Registers> groups;
  for (ir::FunctionId function : module.liveFunctions()) {
    if (!module[function].tailGroup)
      continue;
    Registers needed;
    for (ir::ValueId parameter : module.parametersOf(function))
      ++(isFloat(module, parameter) ? needed.floats : needed.words);
    Registers& group = groups[module[function].tailGroup];
    group.words = std::clamp(needed.words, group.words, kWordRegisters);
    group.floats = std::clamp(needed.floats, group.floats, kFloatRegisters);
  }
  return groups;
}

Place nextInBuffer(Body& body) {
  return {.isInBuffer = true, .index = body.bufferedCount++};
}

llvm::FunctionType* placeNaturally(const ir::Module& module, ir::FunctionId function,
                                   llvm::Type* result, Body& body) {
  llvm::SmallVector<llvm::Type*> types;
  for (ir::ValueId parameter : module.parametersOf(function)) {
    body.places.push_back({.index = static_cast<unsigned>(types.size())});
    types.push_back(machineType(result->getContext(), module[parameter].representation));
  }
  return llvm::FunctionType::get(result, types, false);
}

llvm::FunctionType* placeInGroup(const ir::Module& module, ir::FunctionId function,
                                 llvm::Type* result, Registers group, Body& body) {
  Registers used;
  for (ir::ValueId parameter : module.parametersOf(function)) {
    if (isFloat(module, parameter) && used.floats < group.floats)
      body.places.push_back({.index = group.words + used.floats++});
    else if (used.words < group.words && !isFloat(module, parameter))
      body.places.push_back({.index = used.words++});
    else
      body.places.push_back(nextInBuffer(body));
  }
  llvm::LLVMContext& context = result->getContext();
  llvm::SmallVector<llvm::Type*> types(group.words, llvm::Type::getInt64Ty(context));
  types.append(group.floats, llvm::Type::getDoubleTy(context));
  return llvm::FunctionType::get(result, types, false);
}

/// The closure and the first four arguments stay where `abi::Code` has them, so that the entry
/// moves nothing. Later ones take the registers that are left.
void placeUniversally(const ir::Module& module, ir::FunctionId function, Body& body) {
  using Order = std::array<unsigned, kWordRegisters>;
  Order order = module[function].takesClosure ? Order{0, 2, 3, 4, 5, 1} : Order{2, 3, 4, 5, 1, 0};
  for (size_t i = 0; i < module.parametersOf(function).size(); ++i)
    body.places.push_back(i < order.size() ? Place{.index = order[i]} : nextInBuffer(body));
}

} // namespace

llvm::Function* addFunction(llvm::Module& output, llvm::FunctionType* type,
                            const std::string& name) {
  auto* function = llvm::Function::Create(type, llvm::Function::InternalLinkage, name, output);
  function->setDoesNotThrow();
  // Backtraces and continuations walk the frame pointers.
  function->addFnAttr("frame-pointer", "all");
  // A frame that is larger than the guard page must not step over it.
  function->addFnAttr("probe-stack", "inline-asm");
  // A frame map gives each slot's distance from the frame pointer.
  function->addFnAttr("no-realign-stack");
  return function;
}

Prototypes::Prototypes(const ir::Module& module, llvm::Module& output)
    : module_(module), output_(output) {
  const SideTable<ir::TailGroupId, Registers> groups = sizeTailGroups(module);
  for (ir::FunctionId id : module.liveFunctions()) {
    const ir::Function& function = module[id];
    Body& body = bodies_[id];
    llvm::Type* result = machineType(output.getContext(), function.resultRepresentation);
    llvm::FunctionType* type = nullptr;
    if (!function.tailGroup) {
      type = placeNaturally(module, id, result, body);
    } else if (function.tailGroup == ir::kUniversalTailGroup) {
      placeUniversally(module, id, body);
      type = codeType(output.getContext());
    } else {
      type = placeInGroup(module, id, result, groups[function.tailGroup], body);
    }
    body.function = addFunction(output, type, symbolName("fn", function.name));
    if (function.isCold) {
      body.function->addFnAttr(llvm::Attribute::Cold);
      body.function->addFnAttr(llvm::Attribute::NoInline);
    }
  }
}

llvm::Function* Prototypes::entryOf(ir::FunctionId function) {
  llvm::Function*& entry = entries_[function];
  if (!entry) {
    entry = addFunction(output_, codeType(output_.getContext()),
                        symbolName("entry", module_[function].name));
    entry->addFnAttr(kEntryAttribute);
    entered_.push_back(function);
  }
  return entry;
}

} // namespace ingot::backend

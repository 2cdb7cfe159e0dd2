#include "codegen/llvm/parts/part.h"

#include "codegen/llvm/emit/locations.h"
#include "runtime/abi/value.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace ingot::backend {
namespace {

/// Gives a part a declaration of each thing that its code names, when the code first names it.
class Declarer final : public llvm::ValueMaterializer {
public:
  Declarer(llvm::Module& part, Pools pools, Bindings& bindings)
      : part_(part), pools_(pools), bindings_(bindings) {}

  llvm::Function* declare(const llvm::Function& function) {
    auto* copy = llvm::Function::Create(function.getFunctionType(), function.getLinkage(),
                                        nameFor(function), part_);
    copy->copyAttributesFrom(&function);
    return copy;
  }

  llvm::Value* materialize(llvm::Value* value) override {
    if (auto* function = llvm::dyn_cast<llvm::Function>(value))
      return declare(*function);
    if (!llvm::isa<llvm::Constant>(value) || !value->getType()->isPointerTy())
      return nullptr;
    llvm::APInt offset(64, 0);
    auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(value->stripAndAccumulateConstantOffsets(
        part_.getDataLayout(), offset, /*AllowNonInbounds=*/true));
    if (variable && llvm::is_contained(pools_, variable))
      return addressInPool(*variable, offset.getZExtValue());
    return variable == value ? declare(*variable) : nullptr;
  }

private:
  /// The runtime's symbols, and C's, keep their names.
  std::string nameFor(const llvm::GlobalValue& value) {
    const bool isOwn = value.hasLocalLinkage() || value.hasHiddenVisibility();
    return isOwn ? bindings_.addSymbol(value.getName()) : value.getName().str();
  }

  llvm::GlobalVariable* declare(llvm::GlobalVariable& variable) {
    expose(variable);
    auto* copy =
        new llvm::GlobalVariable(part_, variable.getValueType(), variable.isConstant(),
                                 variable.getLinkage(), /*Initializer=*/nullptr, nameFor(variable));
    copy->copyAttributesFrom(&variable);
    return copy;
  }

  llvm::Value* addressInPool(llvm::GlobalVariable& pool, uint64_t offset) {
    llvm::IRBuilder<> folder(part_.getContext());
    const uint64_t start = llvm::alignDown(offset, abi::kWordSize);
    llvm::GlobalVariable*& object = objects_[{&pool, start}];
    if (!object) {
      llvm::Type* type = llvm::ArrayType::get(folder.getInt8Ty(), 0);
      const std::string name = (pool.getName() + "+" + llvm::Twine(start)).str();
      if (!pool.getParent()->getNamedAlias(name)) {
        auto* address =
            llvm::cast<llvm::Constant>(folder.CreatePtrAdd(&pool, folder.getInt64(start)));
        expose(*llvm::GlobalAlias::create(type, /*AddressSpace=*/0,
                                          llvm::GlobalValue::PrivateLinkage, name, address,
                                          pool.getParent()));
      }
      object = new llvm::GlobalVariable(part_, type, pool.isConstant(),
                                        llvm::GlobalValue::ExternalLinkage,
                                        /*Initializer=*/nullptr, bindings_.addSymbol(name));
      object->setVisibility(llvm::GlobalValue::HiddenVisibility);
      object->setAlignment(llvm::Align(abi::kWordSize));
    }
    return folder.CreatePtrAdd(object, folder.getInt64(offset - start));
  }

  llvm::Module& part_;
  Pools pools_;
  Bindings& bindings_;
  llvm::DenseMap<std::pair<llvm::GlobalVariable*, uint64_t>, llvm::GlobalVariable*> objects_;
};

/// Gives each location a line that stands for its position.
class PositionNumberer {
public:
  explicit PositionNumberer(Bindings& bindings) : bindings_(bindings) {}

  llvm::DILocation* numbered(llvm::DILocation* location) {
    if (!location)
      return nullptr;
    if (llvm::DILocation* known = numbered_.lookup(location))
      return known;
    llvm::DILocation* caller = numbered(location->getInlinedAt());
    const uint32_t line = location->getLine() == 0
                              ? 0
                              : bindings_.addPosition({location->getLine(), columnOf(*location)});
    return numbered_[location] = llvm::DILocation::get(location->getContext(), line, /*Column=*/0,
                                                       location->getScope(), caller);
  }

private:
  Bindings& bindings_;
  llvm::DenseMap<llvm::DILocation*, llvm::DILocation*> numbered_;
};

void copySettings(const llvm::Module& whole, llvm::Module& part) {
  part.setTargetTriple(whole.getTargetTriple());
  part.setDataLayout(whole.getDataLayout());
  for (const llvm::NamedMDNode& list : whole.named_metadata()) {
    llvm::NamedMDNode* copy = part.getOrInsertNamedMetadata(list.getName());
    for (unsigned index = 0; index < list.getNumOperands(); ++index)
      copy->addOperand(list.getOperand(index));
  }
}

void moveBody(llvm::Function& from, llvm::Function& to) {
  to.copyMetadata(&from, /*Offset=*/0);
  to.stealArgumentListFrom(from);
  to.splice(to.end(), &from);
  from.deleteBody();
}

/// With no table of symbols, which only a linker of bitcode would read.
std::string bitcodeOf(const llvm::Module& module) {
  llvm::SmallString<0> bitcode;
  {
    llvm::BitcodeWriter writer(bitcode);
    writer.writeModule(module);
    writer.writeStrtab();
  }
  return std::string(bitcode);
}

} // namespace

void expose(llvm::GlobalValue& value) {
  if (!value.hasLocalLinkage())
    return;
  value.setLinkage(llvm::GlobalValue::ExternalLinkage);
  value.setVisibility(llvm::GlobalValue::HiddenVisibility);
}

Part takeOut(llvm::Module& whole, llvm::ArrayRef<llvm::Function*> functions, Pools pools,
             bool writesDwarf) {
  Part part;
  llvm::Module module(whole.getName(), whole.getContext());
  copySettings(whole, module);

  Declarer declarer(module, pools, part.bindings);
  llvm::ValueToValueMapTy copies;
  for (llvm::Function* function : functions) {
    llvm::Function* copy = declarer.declare(*function);
    moveBody(*function, *copy);
    copies[function] = copy;
  }

  llvm::ValueMapper mapper(copies, llvm::RF_IgnoreMissingLocals | llvm::RF_NoModuleLevelChanges,
                           /*TypeMapper=*/nullptr, &declarer);
  PositionNumberer positions(part.bindings);
  for (llvm::Function* function : functions) {
    for (llvm::Instruction& instruction :
         llvm::instructions(llvm::cast<llvm::Function>(copies[function]))) {
      for (llvm::Use& operand : instruction.operands()) {
        if (llvm::isa<llvm::Constant>(operand) && !llvm::isa<llvm::ConstantData>(operand))
          operand = mapper.mapValue(*operand);
      }
      if (!writesDwarf)
        instruction.setDebugLoc(positions.numbered(instruction.getDebugLoc().get()));
    }
  }
  part.bitcode = bitcodeOf(module);
  return part;
}

} // namespace ingot::backend

#include "codegen/llvm/emit/aliasing.h"

namespace ingot::backend {

AliasTags::AliasTags(const ir::Module& module, llvm::LLVMContext& context)
    : module_(module), builder_(context),
      anyType_(builder_.createTBAAScalarTypeNode("omnipotent char",
                                                 builder_.createTBAARoot("Simple C++ TBAA"))),
      runtimeWord_(tagForType("long")) {}

llvm::MDNode* AliasTags::tagForType(const llvm::Twine& name) {
  llvm::MDNode* type = builder_.createTBAAScalarTypeNode(name.str(), anyType_);
  return builder_.createTBAAStructTagNode(type, type, 0);
}

llvm::MDNode* AliasTags::tagOfItsOwn(const llvm::Twine& name) {
  llvm::MDNode* named = builder_.createTBAAScalarTypeNode(name.str(), anyType_);
  const llvm::SmallVector<llvm::Metadata*> operands(named->operands());
  llvm::MDNode* type = llvm::MDNode::getDistinct(named->getContext(), operands);
  return builder_.createTBAAStructTagNode(type, type, 0);
}

llvm::MDNode* AliasTags::of(ir::FieldId field) {
  if (module_[field].isShared)
    return runtimeWord_;
  if (!fields_[field])
    fields_[field] = tagOfItsOwn("field " + module_[field].name);
  return fields_[field];
}

llvm::MDNode* AliasTags::of(ir::GlobalId global) {
  if (!globals_[global])
    globals_[global] = tagOfItsOwn("global " + module_[global].name);
  return globals_[global];
}

} // namespace ingot::backend

// Type-based alias tags, which tell LLVM that two accesses cannot overlap.
//
// They are in clang's own tree of types, so they also hold against the inlined runtime. A field or
// a global that only compiled code touches gets a type of its own. A word that the runtime touches
// too is what it is in C++, a `long`.
#pragma once

#include "frontend/ir/module.h"

#include <llvm/IR/Instruction.h>
#include <llvm/IR/MDBuilder.h>

namespace ingot::backend {

class AliasTags {
public:
  AliasTags(const ir::Module& module, llvm::LLVMContext& context);

  llvm::MDNode* of(ir::FieldId field);
  llvm::MDNode* of(ir::GlobalId global);
  /// For headers and shared fields.
  llvm::MDNode* runtimeWord() const { return runtimeWord_; }

private:
  llvm::MDNode* tagForType(const llvm::Twine& name);
  /// Differs from others of the same name, with no number that an edit elsewhere could change.
  llvm::MDNode* tagOfItsOwn(const llvm::Twine& name);

  const ir::Module& module_;
  llvm::MDBuilder builder_;
  llvm::MDNode* anyType_;
  llvm::MDNode* runtimeWord_;
  SideTable<ir::FieldId, llvm::MDNode*> fields_;
  SideTable<ir::GlobalId, llvm::MDNode*> globals_;
};

inline llvm::Instruction* withTag(llvm::Instruction* access, llvm::MDNode* aliasTag) {
  access->setMetadata(llvm::LLVMContext::MD_tbaa, aliasTag);
  return access;
}

} // namespace ingot::backend

// The symbols that a program chooses by, as `case` does.
//
// LLVM makes a jump table only from comparisons with integers, and the address of a symbol is not
// one. So these symbols lie in one table, evenly spaced and in the order in which they are tried,
// and a value is compared with them by its distance from the table's start.
#pragma once

#include "frontend/ir/module.h"

#include <llvm/IR/IRBuilder.h>

namespace ingot::backend {

class SymbolKeys {
public:
  SymbolKeys(const ir::Module& module, llvm::Module& output);

  bool contains(ir::ValueId value) const { return offsets_.contains(value.index); }
  /// Null if there are no keys.
  llvm::GlobalVariable* table() const { return table_; }
  /// The tagged value of a key.
  llvm::Constant* valueOf(ir::ValueId key) const;
  llvm::Value* compare(llvm::IRBuilder<>& builder, llvm::Value* value, ir::ValueId key) const;

private:
  llvm::GlobalVariable* table_ = nullptr;
  /// Of the tagged values, by the index of the ID.
  llvm::DenseMap<uint32_t, uint64_t> offsets_;
};

} // namespace ingot::backend

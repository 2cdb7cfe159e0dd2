// The IR's sites as LLVM debug locations, and back.
//
// They travel as debug locations even when no debug information is wanted, because LLVM's inliner
// then extends their chains and its code generator carries them to the machine's call instructions.
// Line 0 marks a frame that backtraces leave out.
#pragma once

#include "frontend/ir/module.h"

#include <llvm/IR/DIBuilder.h>

#include <unordered_map>

namespace ingot::backend {

class Locations {
public:
  Locations(const ir::Module& module, const Sources& sources, llvm::Module& output);

  /// Makes `function` the one that `of` gives locations for. It is the body of `source`, or else
  /// code of the compiler's own.
  void enter(llvm::Function& function, ir::FunctionId source = {});
  /// With no site, a location that backtraces leave out.
  llvm::DILocation* of(ir::SiteId id);

  void finish() { builder_.finalize(); }

private:
  llvm::DIFile* fileOf(FileId file);
  llvm::DISubprogram* addSubprogram(llvm::StringRef name, Span span);
  llvm::DISubprogram* subprogramOf(ir::FunctionId function);

  const ir::Module& module_;
  const Sources& sources_;
  llvm::DIBuilder builder_;
  llvm::DIFile* noFile_;
  SideTable<ir::FunctionId, llvm::DISubprogram*> subprograms_;

  llvm::DISubprogram* current_ = nullptr;
  std::unordered_map<ir::SiteId, llvm::DILocation*> currentSites_;
};

/// The innermost frame from this one outwards that backtraces show, or null.
const llvm::DILocation* firstShownFrame(const llvm::DILocation* location);
uint32_t columnOf(const llvm::DILocation& location);

} // namespace ingot::backend

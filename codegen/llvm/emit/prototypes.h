// The LLVM functions that stand for a function of the IR, and where their parameters travel.
//
// Every function has a body, which known callers call. One that is used as a value also has an
// entry, with the prototype of `abi::Code`.
//
// A body takes its parameters as they are, unless it is in a tail group. `musttail` needs the same
// prototype on both sides, so a group has one for all of its members, made of registers alone.
// Parameters that do not fit in it travel in `Thread::arguments`.
#pragma once

#include "frontend/ir/module.h"

#include <llvm/IR/Module.h>

#include <optional>

namespace ingot::backend {

/// Where one parameter of a body travels. It is raw bits if its place has another type.
struct Place {
  bool isInBuffer = false;
  /// Among the LLVM function's arguments, or in `Thread::arguments`.
  unsigned index = 0;
};

struct Body {
  llvm::Function* function = nullptr;
  /// One for each parameter.
  std::vector<Place> places;
  unsigned bufferedCount = 0;
};

/// Marks an entry.
inline constexpr llvm::StringLiteral kEntryAttribute = "ingot-entry";

/// Adds an internal function with the attributes that all compiled code has.
llvm::Function* addFunction(llvm::Module& output, llvm::FunctionType* type,
                            const std::string& name);

class Prototypes {
public:
  /// Declares the body of every live function.
  Prototypes(const ir::Module& module, llvm::Module& output);

  const Body& bodyOf(ir::FunctionId function) const { return bodies_[function]; }
  /// Declares the entry on first use.
  llvm::Function* entryOf(ir::FunctionId function);
  /// The functions whose entries have been declared, in that order.
  const std::vector<ir::FunctionId>& entered() const { return entered_; }

private:
  const ir::Module& module_;
  llvm::Module& output_;
  SideTable<ir::FunctionId, Body> bodies_;
  SideTable<ir::FunctionId, llvm::Function*> entries_;
  std::vector<ir::FunctionId> entered_;
};

} // namespace ingot::backend

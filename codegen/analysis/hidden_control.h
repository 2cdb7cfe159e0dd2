// The control flow that no terminator shows. Whatever moves, merges or drops a read or a write asks
// here where that could be noticed.
//
//   - A failure may run a *handler*, which reads and writes whatever it can reach and does not come
//     back. So memory must be up to date wherever an instruction can fail.
//   - A call may *return again*, even after later statements of the top level have run. That brings
//     back the stack but not the heap, so mutable state that lives across the call stays there.
//   - A call of C may run a *callback*, which can do all that a call of an unknown function can.
//   - Once another *thread* has started, it may read and write whatever it can reach, at any time.
//     It also sees what one that has failed has written.
//   - The *collector* may move any object, and promote a new one.
//
// The first four are possible only in a program that holds the primitives for them.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

/// Whether the collector may run during an instruction, or in the handling of its failure.
bool mayCollect(const ir::Module& module, const ir::Instruction& instruction);

bool mayStartThreads(const ir::Module& module);

class HiddenControl {
public:
  explicit HiddenControl(const ir::Module& module);

  /// Whether the values that a failure reports may come back to the program.
  bool catchesErrors() const { return catchesErrors_; }
  /// Whether any call may return again.
  bool capturesContinuations() const { return capturesContinuations_; }

  /// Whether another thread may write between any two instructions.
  bool hasThreads() const { return hasThreads_; }
  /// Whether the program may take the instruction as proof that another thread has done something.
  bool maySynchronize(const ir::Instruction& instruction) const;

  /// Whether C may have a way to call the program.
  bool hasCallbacks() const { return hasCallbacks_; }
  bool mayCallBack(const ir::Instruction& instruction) const;

  /// Whether the instruction may run the program's own code other than by calling it: through a
  /// failure, its own or that of something that it calls, or through a callback.
  bool mayRunHandler(const ir::Instruction& instruction) const;
  /// Whether the program's code may run after calls of a function have filled the stack. A call can
  /// fail in that way even if the callee touches no memory.
  bool mayHandleOverflowIn(ir::FunctionId function) const { return mayHandleOverflow_[function]; }

  /// Whether a continuation can be captured within the instruction, that then returns from it.
  bool mayReturnAgain(const ir::Instruction& instruction) const;

private:
  void followCalls();

  const ir::Module& module_;
  bool catchesErrors_ = false;
  /// Whether code runs after an error that no handler can catch, such as a full heap.
  bool outlivesErrors_ = false;
  bool capturesContinuations_ = false;
  bool hasCallbacks_ = false;
  bool hasThreads_ = false;
  SideTable<ir::FunctionId, bool> mayCapture_;
  SideTable<ir::FunctionId, bool> mayHandleOverflow_;
};

} // namespace ingot::analysis

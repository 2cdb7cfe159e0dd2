// Tools for changing the IR.
#pragma once

#include "frontend/ir/builder.h"

#include <optional>
#include <unordered_map>

namespace ingot::passes {

/// Has `simplify` look at a function again. The tools below that rewrite code call it. A pass need
/// not, unless the pipeline says that it notes its changes.
inline void noteChange(ir::Module& module, ir::FunctionId function) {
  module[function].isSimplified = false;
}

/// Drops a function's unreachable blocks, and puts the rest in reverse postorder.
void orderBlocks(ir::Module& module, ir::FunctionId function);

/// Gives a function a new entry block, which passes its parameters on to the old one. Returns that.
ir::BlockId prependEntry(ir::Module& module, ir::FunctionId function);

/// Ends a block with `unreachable` in place of its instructions from `position` on.
void cutBlock(ir::Module& module, ir::BlockId block, size_t position);

/// Adds an instruction that the caller will put in the list of `block`.
ir::ValueId createIn(ir::Module& module, ir::BlockId block, ir::Instruction instruction);

/// Adds an instruction just before another, at the same site.
ir::ValueId insertBefore(ir::Module& module, ir::ValueId next, ir::Instruction instruction);

/// The same for a primitive. With no type, it gets the one that its operands show.
ir::ValueId insertPrimitive(ir::Module& module, ir::ValueId next, ir::Primitive primitive,
                            ir::ValueList operands, std::optional<ir::Type> type = {});

/// Ends the builder's block with a direct tail call of a function that does the rest of this one's
/// work, and so takes its place in a backtrace.
void continueIn(ir::Builder& builder, ir::FunctionId callee, ir::ValueList arguments);

/// Replacements of values by others. The IR keeps no lists of uses, so a pass gathers these and
/// applies them in one sweep.
class Substitution {
public:
  void replace(ir::ValueId value, ir::ValueId replacement);
  bool isReplaced(ir::ValueId value) const { return static_cast<bool>(replacements_[value]); }
  ir::ValueId resolve(ir::ValueId value) {
    return isReplaced(value) ? followReplacements(value) : value;
  }
  void resolveOperands(ir::Instruction& instruction);

  /// Rewrites every use, and removes the replaced instructions.
  void applyTo(ir::Module& module);
  void applyTo(ir::Module& module, ir::FunctionId function);

private:
  ir::ValueId followReplacements(ir::ValueId value);

  SideTable<ir::ValueId, ir::ValueId> replacements_;
  bool isEmpty_ = true;
};

/// Replaces one instruction by any amount of code, written through `builder()`. Each path through
/// that code ends in `yield`. The instruction's ID goes on naming the result.
class Expansion {
public:
  Expansion(ir::Module& module, ir::ValueId value);

  ir::Builder& builder() { return builder_; }
  const ir::Instruction& original() const { return original_; }

  /// Ends the current block, giving the result.
  void yield(ir::ValueId result);

  /// Yields what `emit` gives if the condition holds, and otherwise goes on in a new block.
  template <typename Emit>
  void yieldIf(ir::ValueId condition, Emit emit) {
    ir::Builder::Arms arms = builder_.branch(condition);
    builder_.moveTo(arms.whenTrue);
    yield(emit());
    builder_.moveTo(arms.whenFalse);
  }

  /// The original being a call, goes on into `body`: blocks of this function that were another's,
  /// with their entry first. Their returns become yields.
  void enterBody(std::span<const ir::BlockId> body);

private:
  ir::Module& module_;
  ir::Instruction original_;
  ir::Builder builder_;
  /// None for a tail call, where to yield is to return.
  ir::BlockId continuation_;
};

/// Makes the sites of a callee's instructions show the call that they take the place of.
void inheritSites(ir::Module& module, std::span<const ir::BlockId> body,
                  const ir::Instruction& call);

} // namespace ingot::passes

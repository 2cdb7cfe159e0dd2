// Appends instructions to a function. Frontends and passes both write IR through it.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::ir {

class Builder {
public:
  /// Starts at the end of the function's entry block.
  Builder(Module& module, FunctionId function);
  /// Starts at the end of a block, and gives its instructions an existing site.
  Builder(Module& module, BlockId block, SiteId site);

  Module& module() const { return module_; }
  FunctionId function() const { return function_; }
  BlockId block() const { return block_; }

  /// Errors in the instructions that follow are reported here.
  void setLocation(Span span);
  void setSite(SiteId site) { site_ = site; }
  void moveTo(BlockId block) { block_ = block; }
  BlockId addBlock(DebugName name = {}) { return module_.addBlock(function_, name); }
  BlockId addBlock(std::string_view name) { return module_.addBlock(function_, name); }

  /// Whether the current block has its terminator. Anything appended then goes to a new block,
  /// which nothing reaches.
  bool isTerminated() const;

  /// Gives a value the source's name for it, unless it is a constant or has one.
  ValueId name(ValueId value, std::string_view text);

  /// Shows a debugger a local variable, from here to the end of the innermost `Scope`. It takes the
  /// variable's cell, if there is one. Parameters are declared first, in order.
  void declare(std::string_view variable, ValueId value);
  class Scope {
  public:
    explicit Scope(Builder& builder) : builder_(builder), outer_(builder.scope()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { builder_.setScope(outer_); }

  private:
    Builder& builder_;
    LocalId outer_;
  };

  ValueId make(LayoutId layout, ValueList fields);
  ValueId load(FieldId field, ValueId object);
  void store(FieldId field, ValueId object, ValueId value);
  ValueId getGlobal(GlobalId global);
  void setGlobal(GlobalId global, ValueId value);
  ValueId getMember(ValueId instance, std::string_view member);
  void setMember(ValueId instance, std::string_view member, ValueId value);

  /// An assigned variable. `readCell` and `writeCell` take this very value, from any function.
  ValueId makeCell(std::string_view variable, ValueId initial);
  ValueId readCell(ValueId cell);
  void writeCell(ValueId cell, ValueId value);

  /// A test may name kinds, layouts, functions and static classes, but not a range.
  ValueId is(ValueId value, Type test);
  ValueId check(ValueId value, Type test, std::string message);
  ValueId narrow(ValueId value, Type test);

  ValueId closure(FunctionId function);
  /// The callee must be callable. It checks the number of arguments itself.
  ValueId call(ValueId callee, std::span<const ValueId> arguments);
  /// Calls, and returns the result, in constant space.
  void tailCall(ValueId callee, std::span<const ValueId> arguments);
  ValueId primitive(Primitive primitive, ValueList arguments);

  void jump(BlockId target, ValueList arguments = {});
  struct Arms {
    BlockId whenTrue;
    BlockId whenFalse;
  };
  /// Branches on a boolean to two new blocks.
  Arms branch(ValueId condition);
  void ret(ValueId value);
  void unreachable();
  /// Raises a run-time error, which ends the block.
  void fail(std::string message, ValueId irritant = {}, ValueId secondIrritant = {});
  /// Fails unless the boolean is true.
  void require(ValueId condition, std::string message, ValueId irritant = {},
               ValueId secondIrritant = {});

  ValueId append(Instruction instruction);

private:
  ValueId append(Op op, uint32_t immediate, ValueList operands, Type type);
  LocalId scope() const;
  void setScope(LocalId innermost);

  Module& module_;
  FunctionId function_;
  BlockId block_;
  SiteId site_;
};

} // namespace ingot::ir

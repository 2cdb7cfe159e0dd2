// Lowers the expressions of one function.
//
// Each expression is lowered for a destination (Dybvig, Hieb and Butler, "Destination-Driven Code
// Generation"), so a test branches without making a boolean, and a call in tail position is seen to
// be one. Tests that the types of constants decide are not emitted, which leaves little of an
// inline procedure such as `+`.
#pragma once

#include "frontend/scheme/lower/lowering.h"

namespace ingot::scheme {

class FunctionLowering {
public:
  static ir::FunctionId lowerInitializer(ProgramLowering& program, const TopLevelForm& form);

private:
  using ValueId = ir::ValueId;
  using Values = std::vector<ValueId>;

  /// The ends of blocks that go to one place. They get their jumps when that place is reached, and
  /// a lone one just carries on.
  struct Edge {
    ir::BlockId block;
    ValueId value;
  };
  using Label = std::vector<Edge>;

  struct Destination {
    enum class Use : uint8_t { Return, Value, Effect, Test };

    Use use = Use::Return;
    /// Where to go next; for a test, if it is true.
    Label* next = nullptr;
    Label* whenFalse = nullptr;
  };

  struct Frame;

  /// An expression, and the frame that its variables are in.
  struct Code {
    const Expression* expression = nullptr;
    Frame* frame = nullptr;
  };

  /// What a local stands for: its value or its cell, or else a lambda that is still to be lowered
  /// at the one call of it.
  struct Slot {
    ValueId value;
    Code lambda;
  };

  /// The locals of a top-level form, or of one use of an inline procedure.
  struct Frame {
    std::unordered_map<const Variable*, Slot> slots;

    // Of an inline procedure.
    const Clause* clause = nullptr;
    const Frame* caller = nullptr;
    /// The call that its errors are reported at, and the block in which that began.
    Span callSite;
    ir::BlockId firstBlock;

    Span locate(const Expression& expression) const {
      return clause != nullptr ? callSite : expression.span;
    }
  };

  FunctionLowering(ProgramLowering& program, ir::FunctionId function)
      : program_(program), module_(program.module), builder_(program.module, function) {}

  // Control: function_lowering.cpp.
  void lower(Code code, const Destination& destination);
  ValueId valueOf(Code code);
  Values valuesOf(const Expressions& expressions, Frame* frame);
  void deliver(ValueId value, const Destination& destination);
  void branch(ValueId condition, Label& whenTrue, Label& whenFalse);
  void leave(Label& label, ValueId value = {}) { label.push_back({builder_.block(), value}); }
  ValueId arrive(const Label& label);
  ValueId is(ValueId value, const ir::Type& test);
  ValueId check(ValueId value, const ir::Type& test, const std::string& message,
                const Frame& frame);
  void warnAboutLiteral(ValueId value, KindSet expected, const std::string& message,
                        const Frame& frame);
  void locate(Code code);

  void lowerNode(const Conditional& conditional, Code code, const Destination& destination);
  void lowerArm(const Conditional::Arm& arm, Frame* frame, const Destination& destination,
                Label& failed);
  void lowerNode(const Let& let, Code code, const Destination& destination);
  void lowerNode(const Failure& failure, Code code, const Destination& destination);
  template <typename Node>
  void lowerNode(const Node& node, Code code, const Destination& destination) {
    deliver(compute(node, code), destination);
  }

  // Nodes that just give a value.
  ValueId compute(const Singleton& singleton, Code code);
  ValueId compute(const Quotation& quotation, Code code);
  ValueId compute(const SyntaxQuotation& quotation, Code code);
  ValueId compute(const Reference& reference, Code code);
  ValueId compute(const Assignment& assignment, Code code);
  ValueId compute(const PrimitiveCall& call, Code code);
  ValueId compute(const TypeTest& test, Code code);
  ValueId compute(const TypeCheck& typeCheck, Code code);
  ValueId compute(const Make& make, Code code);
  ValueId compute(const Load& load, Code code);
  ValueId compute(const Store& store, Code code);

  void bind(const Variable& variable, ValueId value, Frame& frame);
  ValueId readGlobal(const Variable& variable);
  ValueId requireSet(ValueId value, const Variable& variable);

  // Procedures: procedure_lowering.cpp.
  ValueId compute(const Lambda& lambda, Code code);
  void bindRecursively(std::span<const Let::Step> steps, Frame* frame);
  ir::FunctionId declareFunction(Code code);
  void defineFunction(ir::FunctionId function, Code code);
  void lowerClauses(const Lambda& lambda, Frame& frame);
  void testArgumentCount(const Formals& formals, Label& mismatch);
  void bindParameters(const Formals& formals, Frame& frame);

  // Calls: call_lowering.cpp.
  void lowerNode(const Call& call, Code code, const Destination& destination);
  void lowerNode(const Receive& receive, Code code, const Destination& destination);
  bool lowerInPlace(const Call& call, Code code, const Destination& destination);
  void lowerInline(const Clause& clause, const Call& call, Code code,
                   const Destination& destination);
  void bindArguments(const Formals& formals, std::span<const Slot> arguments, Frame& frame);
  void emitCall(ValueId callee, const Values& arguments, const Destination& destination);
  static Code resolveLambda(Code code);
  void warnAboutCount(const Call& call, Code code);
  bool lowerOverShortLists(const Call& call, Code code, const Destination& destination);
  Values itemsOf(ValueId list, size_t length);
  ValueId makeList(const Values& items);
  bool isUsersCode() const { return !module_[builder_.function()].isLibrary; }

  ProgramLowering& program_;
  ir::Module& module_;
  ir::Builder builder_;
  Span location_;
  /// Of the latest block that nothing reaches. The values that flow there are made up.
  ir::BlockId deadBlock_;
};

} // namespace ingot::scheme

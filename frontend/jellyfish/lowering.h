// Lowers the forms of one function. lowering.cpp has variables and calls, and operators.cpp the
// specials and `eval`.
#pragma once

#include "frontend/jellyfish/translation.h"

namespace ingot::jellyfish {

class Lowering {
public:
  Lowering(Translation& translation, Code& code, ActivityId activity, Parts parts);

  /// Gives the form's value. The others end the function.
  ValueId lowerTopLevel(DatumId form);
  void lowerFunction(const FunctionForm& form);
  void lowerThunk(DatumId form, ValueId isTail);
  void lowerDispatcher(DatumId form, ValueId head, ValueId isTail);

private:
  /// In any but an inner position, the code of a form may end its block with a call.
  enum class Position : uint8_t {
    Inner,
    Tail,
    Passed, ///< As `isTail_` says.
  };
  /// Whose frame the code runs in.
  enum class Home : uint8_t { Global, Own, Borrowed };
  /// The names that are sure to be bound here, with their values.
  using Locals = std::map<std::string_view, ValueId>;
  using Arm = std::function<ValueId()>;

  bool isSymbol(DatumId form) const { return data_[form].kind == reader::DatumKind::Symbol; }
  bool areSymbols(Forms forms) const;
  /// Whether evaluating it can do anything but give a value.
  bool isCompound(DatumId form) const;
  DatumId headOf(DatumId call) const { return data_[call].items.front(); }
  Forms operandsOf(DatumId call) const { return Forms(data_[call].items).subspan(1); }
  /// The builtin whose name the call starts with, even if that may have been rebound.
  std::optional<Builtin> namedBuiltin(DatumId call) const;
  /// Whether the form is sure to be a call of this builtin.
  bool isCallOf(Builtin builtin, DatumId form) const;
  void locate(DatumId form) { code_.setLocation(data_[form].span); }

  // Variables.
  ValueId read(std::string_view name);
  void bind(std::string_view name, ValueId value);
  void bindDynamically(std::string_view name, ValueId value);
  void remember(std::string_view name, ValueId value);
  /// As `Code::choose`, but keeps only the locals on which both arms agree.
  ValueId choose(ValueId condition, const Arm& whenTrue, const Arm& whenFalse);

  // Forms.
  ValueId lower(DatumId form, Position position = Position::Inner);
  ValueId lowerHole(DatumId form, Position position);
  ValueId lowerCall(DatumId call, Position position);
  /// Leaves the location at the call.
  Values lowerOperands(DatumId call, size_t limit = SIZE_MAX);

  // Calls.
  ValueId callNamedFunction(const FunctionForm& function, DatumId call, Position position);
  ValueId callFunction(const FunctionForm& function, std::string_view name, DatumId call,
                       Position position);
  ValueId runInPlace(const FunctionForm& function, DatumId call, Position position);
  ValueId callValue(ValueId head, DatumId call, Position position);
  ValueId callProcedure(ValueId head, ValueId demand, DatumId call, Position position);
  ValueId callDatum(ValueId head, DatumId call);
  ValueId dispatch(ValueId head, DatumId call, Position position);
  std::vector<Builtin> possibleOperators(DatumId call) const;

  /// Calls a user's function, in a new frame unless the position is a tail.
  ValueId invoke(Callee callee, const Values& arguments, Position position);
  ValueId inNewFrame(ActivityId activity, const Arm& body);
  /// Calls code that runs in this frame, with one more argument: whether the position is a tail.
  ValueId lend(Callee callee, Values arguments, Position position);

  // Operators.
  ValueId applyOperator(Builtin builtin, DatumId call, Position position);
  ValueId applyOneOf(std::span<const Builtin> operators, ValueId head, DatumId call,
                     Position position);
  ValueId applyDefine(DatumId call);
  ValueId applyLambda(DatumId call);
  ValueId applyEval(DatumId call, Position position);
  ValueId evaluate(ValueId form, DatumId place, Position position);
  ValueId reject(DatumId form, std::string message);

  /// Of a call of `lambda`, unless it is malformed.
  std::optional<FunctionForm> parseLambda(DatumId call) const;
  /// Of a form that is sure to be a well-formed `lambda`.
  std::optional<FunctionForm> asLambda(DatumId form) const;
  ValueId makeFunction(const FunctionForm& function, std::string_view name, bool escapes);
  void defineFunction(std::string_view name, const FunctionForm& function);

  static constexpr std::string_view kAnonymous = "<lambda>";

  Translation& translation_;
  const reader::Data& data_;
  Facts& facts_;
  Activities& activities_;
  Code& code_;
  Parts parts_;

  ActivityId activity_;
  Home home_ = Home::Own;
  Locals locals_;
  ValueId isTail_;
};

} // namespace ingot::jellyfish

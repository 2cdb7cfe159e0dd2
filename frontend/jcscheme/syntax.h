// The syntax tree. Its names point into the data that it was parsed from.
#pragma once

#include "frontend/ir/kind.h"
#include "frontend/support/source.h"

#include <memory>
#include <set>
#include <variant>

namespace ingot::jcscheme {

struct Builtin;
struct Expression;
using Child = std::unique_ptr<Expression>;

struct Literal {
  /// An integer, a string, or the kind of `true`, `false` or `nil`.
  std::variant<int32_t, std::string_view, Kind> value;
};

struct Name {
  std::string_view text;
};

struct Definition {
  std::string_view name;
  Child value;
};

struct Lambda {
  /// For backtraces.
  std::string_view name;
  std::vector<std::string_view> parameters;
  std::vector<Expression> body;
  std::string printedForm;
  /// The variables of its scope for which the text alone does not tell which `def` has run. Any
  /// other has one value, and is in force from its `def`, or the run of `def`s of functions that
  /// it belongs to, onwards.
  std::set<std::string_view> cells;
};

struct If {
  Child condition;
  Child whenTrue;
  /// Null if there is none.
  Child whenFalse;
};

struct BuiltinCall {
  const Builtin* builtin;
  std::vector<Expression> operands;
};

struct Call {
  Child head;
  /// How the head is written, unless it is in parentheses.
  std::string token;
  std::vector<Expression> operands;
};

struct Expression {
  Span span;
  std::variant<Literal, Name, Definition, Lambda, If, BuiltinCall, Call> form;
};

/// Null unless the expression is a `def` of a `lambda`.
inline const Definition* asFunctionDefinition(const Expression& expression) {
  const auto* definition = std::get_if<Definition>(&expression.form);
  const bool isFunction = definition && std::holds_alternative<Lambda>(definition->value->form);
  return isFunction ? definition : nullptr;
}

/// How a function's printed form starts, and what separates its parameters there.
inline constexpr std::string_view kFunctionHeading = "Function :\n\tArgs : [";
inline constexpr std::string_view kSeparator = ", ";

} // namespace ingot::jcscheme

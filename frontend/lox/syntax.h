// The syntax tree of a Lox program.
//
// What associates to the left is a list rather than a tree. An expression is a head, then steps
// that each work on the value so far:
//
//   a.next(1) + b * c or d        head `a`; steps `.next(1)`, `+ (b * c)`, `or d`
//
// The arms of an `else if` chain are a list too. So the tree is only as deep as the source is
// nested, which the parser limits, and a walk may recurse however long a chain is.
#pragma once

#include "frontend/lox/scanner.h"

#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace ingot::lox {

struct Expression;
struct Statement;
using ExpressionPtr = std::unique_ptr<Expression>;
using StatementPtr = std::unique_ptr<Statement>;

struct Variable;
using VariableId = Id<Variable>;

inline constexpr std::string_view kInitializerName = "init";

/// A declaration or use of a variable, or `this` or `super`. The resolver fills in `variable`.
struct Name {
  Token token;
  VariableId variable = {};
};

struct Arguments {
  std::vector<Expression> values;
  Span closingParen;
};

// Heads. A Name is one too.

/// A number, a string, `true`, `false` or `nil`.
struct Literal {
  Token token;
};

struct Grouping {
  ExpressionPtr inner;
};

struct Unary {
  Token operation;
  ExpressionPtr operand;
};

struct Assignment {
  Name target;
  ExpressionPtr value;
};

/// `super.method`, or a call of it.
struct SuperAccess {
  Name superclass;
  Name receiver;
  Token method;
  std::optional<Arguments> arguments;
};

// Steps.

struct Binary {
  Token operation;
  ExpressionPtr right;
};

/// `and` or `or`. Only more of these can follow it.
struct Logical {
  Token operation;
  ExpressionPtr right;
};

struct Call {
  Arguments arguments;
};

/// `.property`, or a call of it.
struct Get {
  Token property;
  std::optional<Arguments> arguments;
};

struct Set {
  Token property;
  ExpressionPtr value;
};

using Head = std::variant<Literal, Name, Grouping, Unary, Assignment, SuperAccess>;
using Step = std::variant<Binary, Logical, Call, Get, Set>;

struct Expression {
  Head head;
  std::vector<Step> steps = {};
};

// Statements. An Expression is one too.

struct Print {
  Span keyword;
  Expression value;
};

struct Return {
  Span keyword;
  std::optional<Expression> value;
};

struct Block {
  std::vector<Statement> statements;
};

struct If {
  struct Arm {
    Expression condition;
    StatementPtr body;
  };
  std::vector<Arm> arms;
  /// May be null.
  StatementPtr otherwise;
};

/// A `while`; or a `for`, without its initializer.
struct Loop {
  std::optional<Expression> condition;
  std::optional<Expression> increment;
  StatementPtr body;
};

struct VariableDeclaration {
  Name name;
  std::optional<Expression> initializer;
};

struct FunctionDeclaration {
  Name name;
  std::vector<Name> parameters;
  std::vector<Statement> body;
};

struct ClassDeclaration {
  Name name;
  std::optional<Name> superclass;
  /// Their names are not variables.
  std::vector<FunctionDeclaration> methods;

  // From the resolver.
  VariableId thisVariable;
  VariableId superVariable;
  /// How many different fields the methods set on `this`.
  size_t fieldCount = 0;
};

struct Statement {
  /// Of its first token.
  Span span;
  std::variant<Expression, Print, Return, Block, If, Loop, VariableDeclaration, FunctionDeclaration,
               ClassDeclaration>
      form;
};

using Program = std::vector<Statement>;

} // namespace ingot::lox

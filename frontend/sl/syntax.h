// The syntax tree of both dialects. It points into the source's text.
//
// An expression is a head and the steps that are applied to it in turn, so a long chain is not a
// deep tree: `a.b(c) + d` is `a`, then `["b"]`, `(c)` and `+ d`. The parser turns `x.k` into
// `x["k"]`, and NMSL's `a f b` and `a:f` into ordinary calls.
#pragma once

#include "frontend/sl/scanner.h"

#include <deque>
#include <memory>
#include <optional>

namespace ingot::sl {

struct Expression;
struct Function;
struct Statement;

/// One variable of each call of a function or a lambda.
struct Variable {
  std::string_view name;
  /// Its position among the variables of its function.
  uint32_t index = 0;
  /// In a lambda: the variable of the enclosing call that it starts as a copy of.
  const Variable* original = nullptr;
  /// The assignment that comes before every other use, if there is one. Without it, the variable
  /// must exist from the start of the call.
  const Expression* definition = nullptr;
  uint32_t assignmentCount = 0;
  /// Whether it outlives the line that was typed at the REPL.
  bool isPersistent = false;

  bool changes() const { return assignmentCount > (definition != nullptr ? 1 : 0); }
};

struct Step {
  enum class Form : uint8_t {
    Operator, ///< + right
    Logical,  ///< && right. These come after all other steps.
    Call,     ///< (arguments)
    Get,      ///< [key]
    Set,      ///< [key] = value
    Append,   ///< [] = value
    Insert,   ///< [..index] = value
    Remove,   ///< [-key]
    Slice,    ///< [from:to]
  };

  Form form;
  /// The operator, or where errors are reported.
  Token token;
  std::vector<Expression> operands;
};

struct Expression {
  /// Of the head.
  enum class Form : uint8_t {
    Literal,    ///< The token. A number's text lacks its sign: see `isNegative`.
    Name,       ///< A variable, or else a global function.
    Label,      ///< `function` is what it stands for.
    Assignment, ///< To the name in the token, of the operand.
    Not,
    Group,
    List,
    Object, ///< The operands are keys and values in turn.
    Lambda,
  };

  Form form;
  Token token;
  /// Its first token, which type errors point to.
  Span start;
  bool isNegative = false;
  std::vector<Expression> operands;
  std::unique_ptr<Function> lambda;
  std::vector<Step> steps;

  // Set by the resolver.
  const Variable* variable = nullptr;
  const Function* function = nullptr;

  bool namesGlobal() const { return form == Form::Name && variable == nullptr; }
  /// The call that is applied to the head itself, if there is one.
  const Step* firstCall() const {
    return !steps.empty() && steps.front().form == Step::Form::Call ? &steps.front() : nullptr;
  }
};

struct Block {
  std::vector<Statement> statements;
  /// What follows an `await`.
  std::unique_ptr<Function> rest;
};

struct Statement {
  enum class Form : uint8_t { Expression, If, While, Return, Break, Continue };

  Form form;
  Span span;
  /// The expression, the condition or the result.
  std::optional<Expression> value;
  Block body;
  Block otherwise;
};

struct Parameter {
  Token name;
  const Variable* variable = nullptr;
};

struct Function {
  enum class Form : uint8_t {
    Named,
    Lambda,
    Await,  ///< Its name is its label, and its variables are those of the code around it.
    Prompt, ///< The statements that were typed at the REPL.
  };

  Form form;
  Token name;
  /// Whether it was declared with `fn+`.
  bool hasPlus = false;
  /// Whether it is part of the language: see library.h.
  bool isLibrary = false;
  std::vector<Parameter> parameters;
  Block body;
  /// The `await`s in its own blocks.
  std::vector<const Function*> awaits;

  // Set by the resolver.
  /// In the order in which a stack trace lists them.
  std::deque<Variable> variables;
  bool makesCalls = false;
  /// Of a named function: the expressions anywhere in it that start with a global's name.
  std::vector<const Expression*> mentions;
};

struct Unit {
  /// The strings after `load`.
  std::vector<Token> loads;
  std::vector<std::unique_ptr<Function>> functions;
  std::unique_ptr<Function> prompt;
};

} // namespace ingot::sl

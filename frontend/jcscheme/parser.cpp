// A `def` takes effect when it runs, so in general a local is a cell that starts empty. It can do
// without one if a single `def`, directly in the body, makes it before any closure that names it:
//
//   (def (f) (def a 1) (lambda () a))              a is a plain value
//   (def (f) (def g (lambda () a)) (def a 1) g)    a is a cell, and g may see the outer a
#include "frontend/jcscheme/parser.h"

#include "frontend/jcscheme/builtins.h"
#include "frontend/lisp/reading.h"

#include <algorithm>
#include <map>
#include <utility>

namespace ingot::jcscheme {
namespace {

using reader::Datum;
using reader::DatumId;
using reader::DatumKind;
using Forms = std::span<const DatumId>;

std::optional<Kind> literalKindOf(std::string_view word) {
  if (word == "true")
    return Kind::True;
  if (word == "false")
    return Kind::False;
  return word == "nil" ? std::optional(Kind::EmptyList) : std::nullopt;
}

/// What has been seen of one function's body.
struct Scope {
  /// The index of the body form that is being parsed.
  size_t position = 0;
  /// A parameter counts as one.
  std::map<std::string_view, size_t> definitionCounts;
  /// Every name that is read, here or in an inner function.
  std::set<std::string_view> reads;
  /// For each name, the first position at which an inner function reads it.
  std::map<std::string_view, size_t> firstCaptures;
};

std::set<std::string_view> findCells(const Lambda& lambda, Scope& scope) {
  std::set<std::string_view> cells;
  for (const auto& [name, count] : scope.definitionCounts) {
    if (count > 1 || std::ranges::count(lambda.parameters, name) == 0)
      cells.insert(name);
  }

  // The functions of a run are made together, so each can capture the others.
  size_t startOfRun = 0;
  for (size_t position = 0; position < lambda.body.size(); ++position) {
    if (!asFunctionDefinition(lambda.body[position]))
      startOfRun = position + 1;
    const auto* definition = std::get_if<Definition>(&lambda.body[position].form);
    if (!definition || scope.definitionCounts[definition->name] > 1)
      continue;
    const auto capture = scope.firstCaptures.find(definition->name);
    if (capture == scope.firstCaptures.end() || capture->second >= startOfRun)
      cells.erase(definition->name);
  }
  return cells;
}

class Parser {
public:
  Parser(const reader::Data& data, Diagnostics& diagnostics)
      : data_(data), diagnostics_(diagnostics) {}

  std::vector<Expression> expressions(Forms forms) {
    std::vector<Expression> parsed;
    for (const DatumId form : forms)
      parsed.push_back(expression(form));
    return parsed;
  }

private:
  Expression error(const Datum& form, std::string message) {
    diagnostics_.error(form.span, std::move(message));
    return {form.span, Literal{Kind::EmptyList}};
  }

  Child child(DatumId form) { return std::make_unique<Expression>(expression(form)); }

  Expression expression(DatumId id) {
    const Datum& form = data_[id];
    if (form.kind == DatumKind::List)
      return list(form);
    if (form.kind == DatumKind::Number)
      return {form.span, Literal{lisp::integerOf(form)}};
    if (form.kind == DatumKind::String)
      return {form.span, Literal{std::string_view(form.text)}};
    if (const std::optional<Kind> kind = literalKindOf(form.text))
      return {form.span, Literal{*kind}};
    scope_->reads.insert(form.text);
    return {form.span, Name{form.text}};
  }

  Expression list(const Datum& form) {
    if (form.items.empty())
      return error(form, "'()' is not an expression; the empty list is 'nil'");
    const Datum& head = data_[form.items.front()];
    const Forms operands = Forms(form.items).subspan(1);
    if (head.kind == DatumKind::Symbol) {
      if (head.text == "def")
        return definition(form, operands);
      if (head.text == "lambda")
        return lambda(form, operands);
      if (head.text == "if")
        return conditional(form, operands);
      if (const Builtin* builtin = findBuiltin(head.text))
        return {form.span, BuiltinCall{builtin, expressions(operands)}};
    }

    Call call = {.head = child(form.items.front()), .operands = expressions(operands)};
    if (head.kind != DatumKind::List)
      write(form.items.front(), call.token);
    return {form.span, std::move(call)};
  }

  // (if c a [b])
  Expression conditional(const Datum& form, Forms operands) {
    if (operands.size() < 2)
      return error(form, "'if' needs a condition and at least one arm");
    return {form.span, If{child(operands[0]), child(operands[1]),
                          operands.size() > 2 ? child(operands[2]) : nullptr}};
  }

  // (def name e) | (def (name p ...) body ...)
  Expression definition(const Datum& form, Forms operands) {
    if (operands.size() < 2)
      return error(form, "'def' needs a name and a value");
    const Forms signature = data_[operands[0]].items;
    const std::string_view target = name(signature.empty() ? operands[0] : signature[0]);
    ++scope_->definitionCounts[target];

    Expression value = signature.empty()
                           ? expression(operands[1])
                           : function(form, signature.subspan(1), operands.subspan(1));
    if (auto* lambda = std::get_if<Lambda>(&value.form))
      lambda->name = target;
    return {form.span, Definition{target, std::make_unique<Expression>(std::move(value))}};
  }

  // (lambda (p ...) body ...)
  Expression lambda(const Datum& form, Forms operands) {
    if (operands.size() < 2)
      return error(form, "'lambda' needs parameters and a body");
    const Datum& parameters = data_[operands[0]];
    if (parameters.kind != DatumKind::List)
      return error(parameters, "expected a list of parameters");
    return function(form, parameters.items, operands.subspan(1));
  }

  std::string_view name(DatumId id) {
    const Datum& form = data_[id];
    if (form.kind != DatumKind::Symbol || literalKindOf(form.text))
      error(form, "expected a name");
    return form.text;
  }

  Expression function(const Datum& form, Forms parameters, Forms body) {
    Lambda lambda = {.name = "<lambda>", .printedForm = std::string(kFunctionHeading)};
    writeSeparated(parameters, lambda.printedForm);
    lambda.printedForm += "]\n\tBody : [";
    writeSeparated(body, lambda.printedForm);
    lambda.printedForm += ']';

    Scope scope;
    Scope* outer = std::exchange(scope_, &scope);
    for (const DatumId parameter : parameters)
      scope.definitionCounts[lambda.parameters.emplace_back(name(parameter))] = 1;
    for (; scope.position < body.size(); ++scope.position)
      lambda.body.push_back(expression(body[scope.position]));
    lambda.cells = findCells(lambda, scope);
    scope_ = outer;

    for (const std::string_view parameter : lambda.parameters)
      scope.reads.erase(parameter);
    for (const std::string_view read : scope.reads)
      outer->firstCaptures.try_emplace(read, outer->position);
    outer->reads.merge(scope.reads);
    return {form.span, std::move(lambda)};
  }

  // The printed form of a function.

  void writeSeparated(Forms forms, std::string& text) const {
    for (const DatumId form : forms) {
      if (form != forms.front())
        text += kSeparator;
      write(form, text);
    }
  }

  void write(DatumId id, std::string& text) const {
    const Datum& form = data_[id];
    if (form.kind != DatumKind::List) {
      text += form.kind == DatumKind::String ? '"' + form.text + '"' : form.text;
      return;
    }
    text += "( ";
    for (const DatumId item : form.items) {
      write(item, text);
      text += ' ';
    }
    text += ") ";
  }

  const reader::Data& data_;
  Diagnostics& diagnostics_;
  Scope globalScope_;
  Scope* scope_ = &globalScope_;
};

} // namespace

std::vector<Expression> parse(Forms forms, const reader::Data& data, Diagnostics& diagnostics) {
  return Parser(data, diagnostics).expressions(forms);
}

} // namespace ingot::jcscheme

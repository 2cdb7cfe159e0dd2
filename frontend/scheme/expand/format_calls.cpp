// The library has a procedure for each directive, under its name, so only the library knows which
// there are and how many arguments each takes:
//
//   (format #t "~a: ~6,2F" x y)   =>   (let ((job (start-job #t)))
//                                        (~a job x) (emit job ": ") (~f job y 6 2)
//                                        (deliver job))
#include "frontend/scheme/expand/format_calls.h"

#include <algorithm>
#include <ranges>

namespace ingot::scheme {
namespace {

/// A directive, or a run of plain text.
struct FormatPiece {
  Variable* procedure;
  /// How many of the call's arguments it takes.
  size_t argumentCount;
  /// These follow them.
  std::vector<reader::Datum> literals;
};

struct FormatPlan {
  std::vector<FormatPiece> pieces;
  size_t argumentCount = 0;
  /// Empty unless the string is wrong.
  std::string problem;
};

Syntax::Atom literalIn(const Expression* expression, reader::DatumKind kind) {
  const auto* quotation = expression->as<Quotation>();
  return quotation != nullptr ? quotation->datum->atom(kind) : nullptr;
}

/// Null unless the callee is SRFI 48's `format`, and will stay so.
const TopLevel* formatLibraryOf(const Expander& expander, const Expression& callee) {
  const auto* name = callee.as<Reference>();
  if (name == nullptr || !name->variable->isGlobal || name->variable->name != "format")
    return nullptr;
  const TopLevel* home = name->variable->home;
  const bool mayBeAssigned = expander.environment.topLevel().role == TopLevel::Role::OpenProgram;
  return home->name == "(srfi 48)" && !mayBeAssigned ? home : nullptr;
}

class FormatWriter {
public:
  FormatWriter(Expander& expander, const TopLevel& library, Span span)
      : expander_(expander), library_(library), span_(span) {}

  FormatPlan parse(std::string_view text) const {
    FormatPlan plan;
    while (!text.empty() && plan.problem.empty()) {
      const size_t plain = std::min(text.find('~'), text.size());
      if (plain > 0)
        plan.pieces.push_back(
            {find("emit"), 0, {datum(reader::DatumKind::String, text.substr(0, plain))}});
      text.remove_prefix(plain > 0 ? plain : parseDirective(text, plan));
    }
    return plan;
  }

  /// Takes the destination, and then the arguments that the string uses.
  Expression* write(const FormatPlan& plan, std::span<Variable* const> arguments) const {
    Variable* job = expander_.newVariable("job", span_);
    Let sequence = {.steps = {{job, call(find("start-job"), {use(arguments.front())})}}};
    for (size_t next = 1; const FormatPiece& piece : plan.pieces) {
      Expressions operands = {use(job)};
      for (size_t count = 0; count < piece.argumentCount; ++count)
        operands.push_back(use(arguments[next++]));
      for (const reader::Datum& literal : piece.literals)
        operands.push_back(add(Quotation{expander_.syntax.atom(reader::Datum(literal))}));
      sequence.steps.push_back({nullptr, call(piece.procedure, std::move(operands))});
    }
    sequence.body = call(find("deliver"), {use(job)});
    return add(std::move(sequence));
  }

  /// Null if the library has no such variable.
  Variable* find(std::string_view name) const {
    const auto entry = library_.entries.find(expander_.syntax.intern(name));
    return entry != library_.entries.end() ? std::get<Variable*>(entry->second.binding) : nullptr;
  }

  Expression* add(Expression::Node node) const {
    return expander_.core.add(span_, std::move(node));
  }
  Expression* use(Variable* variable) const { return expander_.reference(variable, span_); }
  Expression* call(Variable* procedure, Expressions arguments) const {
    return add(Call{use(procedure), std::move(arguments)});
  }

private:
  reader::Datum datum(reader::DatumKind kind, std::string_view text) const {
    return {.kind = kind, .span = span_, .text = std::string(text)};
  }

  /// The text starts with a tilde. Gives the length of the directive.
  size_t parseDirective(std::string_view text, FormatPlan& plan) const {
    const size_t letter = text.find_first_not_of("0123456789,", 1);
    if (letter == std::string_view::npos) {
      plan.problem = "the format string ends in a directive";
      return text.size();
    }
    std::vector<reader::Datum> parameters;
    for (const auto digits : std::views::split(text.substr(1, letter - 1), ','))
      parameters.push_back(datum(reader::DatumKind::Number, {digits.begin(), digits.end()}));

    const auto lowerCase = static_cast<char>(std::tolower(static_cast<uint8_t>(text[letter])));
    const bool isAscii = static_cast<uint8_t>(lowerCase) < 0x80;
    Variable* procedure = isAscii ? find(std::string{'~', lowerCase}) : nullptr;
    const Formals* formals =
        procedure != nullptr ? &procedure->lambda->clauses[0].formals : nullptr;
    const auto isLeftOut = [](const reader::Datum& parameter) { return parameter.text.empty(); };
    if (formals == nullptr || parameters.size() > formals->optional.size() ||
        std::ranges::any_of(parameters, isLeftOut)) {
      plan.problem = "the format string has an unknown directive";
      plan.problem += isAscii ? " " + inQuotes(text.substr(0, letter + 1)) : "";
      return text.size();
    }
    plan.pieces.push_back({procedure, formals->required.size() - 1, std::move(parameters)});
    plan.argumentCount += plan.pieces.back().argumentCount;
    return letter + 1;
  }

  Expander& expander_;
  const TopLevel& library_;
  Span span_;
};

std::string describeMismatch(size_t wanted, size_t given) {
  return "the format string takes " + std::to_string(wanted) +
         (wanted == 1 ? " argument" : " arguments") + ", but has " + std::to_string(given);
}

} // namespace

Expression* expandLiteralFormat(Expander& expander, Expression* call) {
  const auto* node = call->as<Call>();
  const TopLevel* library = node != nullptr ? formatLibraryOf(expander, *node->callee) : nullptr;
  if (library == nullptr)
    return call;
  Expressions operands = node->arguments;
  const FormatWriter writer(expander, *library, call->span);
  if (!operands.empty() && literalIn(operands[0], reader::DatumKind::String) != nullptr)
    operands.insert(operands.begin(), expander.constant(Kind::False, call->span));
  if (operands.size() < 2 || literalIn(operands[1], reader::DatumKind::String) == nullptr)
    return call;

  // What is taken for the destination may be the format string, and the literal its argument.
  const bool isSure = operands.size() > node->arguments.size() ||
                      literalIn(operands[0], reader::DatumKind::Boolean) != nullptr;
  const FormatPlan plan = writer.parse(literalIn(operands[1], reader::DatumKind::String)->text);
  const size_t given = operands.size() - 2;
  if (!plan.problem.empty() || plan.argumentCount != given) {
    if ((isSure || plan.argumentCount > 0) && !expander.compileTime.isCopying())
      expander.context.diagnostics.warning(
          call->span,
          plan.problem.empty() ? describeMismatch(plan.argumentCount, given) : plan.problem);
    return call;
  }

  Let bindings;
  std::vector<Variable*> arguments;
  Expressions again;
  for (Expression* operand : operands) {
    if (operand == operands[1]) {
      again.push_back(operand);
      continue;
    }
    arguments.push_back(expander.newVariable("argument", call->span));
    bindings.steps.push_back({arguments.back(), operand});
    again.push_back(writer.use(arguments.back()));
  }
  bindings.body = writer.write(plan, arguments);
  if (!isSure) {
    Expression* test = writer.call(writer.find("destination?"), {writer.use(arguments.front())});
    bindings.body = writer.add(
        Conditional{{{test, bindings.body}}, writer.add(Call{node->callee, std::move(again)})});
  }
  return writer.add(std::move(bindings));
}

} // namespace ingot::scheme

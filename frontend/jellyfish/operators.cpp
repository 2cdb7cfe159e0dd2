// The specials and `eval`. A malformed form is an error only when it runs.
#include "frontend/jellyfish/evaluation.h"
#include "frontend/jellyfish/library.h"
#include "frontend/jellyfish/lowering.h"

#include <algorithm>
#include <cstdlib>

namespace ingot::jellyfish {

ValueId Lowering::applyOperator(Builtin builtin, DatumId call, Position position) {
  const Forms operands = operandsOf(call);
  locate(call);
  if (!requireOperands(code_, builtin, operands.size()))
    return code_.undef();

  switch (builtin) {
  case Builtin::Quote:
    translation_.noteQuoted(operands[0]);
    return translation_.datumOf(code_, operands[0]);
  case Builtin::If:
    return choose(
        code_.isTrue(lower(operands[0])), [&] { return lower(operands[1], position); },
        [&] { return lower(operands[2], position); });
  case Builtin::Define:
    return applyDefine(call);
  case Builtin::Lambda:
    return applyLambda(call);
  case Builtin::Begin:
    if (operands.empty())
      return code_.undef();
    lowerOperands(call, operands.size() - 1);
    return lower(operands.back(), position);
  case Builtin::Symbols:
    facts_.noteListing();
    activities_.noteSharing(activity_, translation_.listing());
    return callRoutine(code_, Routine::ListBindings, {});
  case Builtin::Eval:
    return applyEval(call, position);
  default:
    std::abort();
  }
}

/// The head is the original value of one of them.
ValueId Lowering::applyOneOf(std::span<const Builtin> operators, ValueId head, DatumId call,
                             Position position) {
  const auto first = [&] { return applyOperator(operators.front(), call, position); };
  if (operators.size() == 1)
    return first();
  return choose(code_.same(head, originalValueOf(code_, operators.front())), first,
                [&] { return applyOneOf(operators.subspan(1), head, call, position); });
}

ValueId Lowering::reject(DatumId form, std::string message) {
  locate(form);
  code_.fail(std::move(message));
  return code_.undef();
}

// Functions.

std::optional<FunctionForm> Lowering::parseLambda(DatumId call) const {
  const Forms operands = operandsOf(call);
  if (operands.size() < 2 || data_[operands[0]].kind != reader::DatumKind::List)
    return std::nullopt;
  const Forms parameters = data_[operands[0]].items;
  if (!areSymbols(parameters))
    return std::nullopt;
  return FunctionForm{.form = call, .parameters = parameters, .body = operands.subspan(1)};
}

std::optional<FunctionForm> Lowering::asLambda(DatumId form) const {
  return isCallOf(Builtin::Lambda, form) ? parseLambda(form) : std::nullopt;
}

bool Lowering::areSymbols(Forms forms) const {
  return std::ranges::all_of(forms, [this](DatumId form) { return isSymbol(form); });
}

ValueId Lowering::makeFunction(const FunctionForm& function, std::string_view name, bool escapes) {
  const Callee callee = translation_.functionOf(function, name, parts_);
  if (escapes)
    translation_.noteEscape(function, callee.activity);
  const ValueId parameters = translation_.listOf(code_, function.parameters);
  return code_.makeProcedure({.function = escapes ? callee.function : code_.nil(),
                              .demand = std::ssize(function.parameters),
                              .source = translation_.listOf(code_, function.body, parameters),
                              .typeName = "clojure"});
}

ValueId Lowering::applyLambda(DatumId call) {
  if (const std::optional<FunctionForm> function = parseLambda(call))
    return makeFunction(*function, kAnonymous, true);
  return reject(operandsOf(call)[0], "lambda: expected a list of symbols");
}

void Lowering::defineFunction(std::string_view name, const FunctionForm& function) {
  facts_.noteDefinition(name, function);
  bind(name, makeFunction(function, name, facts_[name].isValue || !facts_[name].soleFunction));
}

ValueId Lowering::applyDefine(DatumId call) {
  const Forms operands = operandsOf(call);
  if (!isSymbol(operands[0])) {
    const Forms signature = data_[operands[0]].items;
    if (signature.empty() || !areSymbols(signature))
      return reject(operands[0], "define: expected a symbol, or a list of symbols");
    defineFunction(data_[signature[0]].text, {.form = call,
                                              .name = signature[0],
                                              .parameters = signature.subspan(1),
                                              .body = operands.subspan(1, 1)});
    return code_.undef();
  }

  const std::string_view name = data_[operands[0]].text;
  if (const std::optional<FunctionForm> function = asLambda(operands[1])) {
    defineFunction(name, *function);
  } else {
    facts_.noteDefinition(name, std::nullopt);
    bind(name, lower(operands[1]));
  }
  return code_.undef();
}

// Evaluation.

ValueId Lowering::applyEval(DatumId call, Position position) {
  const Forms operands = operandsOf(call);
  if (!isCallOf(Builtin::Quote, operands[0]) || operandsOf(operands[0]).empty())
    return evaluate(lowerOperands(call).front(), call, position);

  for (const DatumId surplus : operands.subspan(1))
    lower(surplus);
  return lower(operandsOf(operands[0]).front(), position);
}

ValueId Lowering::evaluate(ValueId form, DatumId place, Position position) {
  facts_.noteEvaluation();
  return lend({functionOf(code_, Routine::Evaluate), translation_.evaluator()},
              {form, placeOf(code_, data_[place].span)}, position);
}

} // namespace ingot::jellyfish

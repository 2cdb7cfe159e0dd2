// Lowers calls. A call of a lambda, or of an inline procedure, becomes its body.
#include "frontend/scheme/lower/function_lowering.h"

#include "frontend/scheme/lower/short_lists.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

/// A longer list is better made by the procedure itself.
constexpr size_t kLongestInlineList = 16;

bool refersTo(const Expression* expression, const Variable* variable) {
  const auto* reference = expression->as<Reference>();
  return reference != nullptr && reference->variable == variable;
}

bool isBoolean(const Expression* expression, bool truth) {
  const auto* quotation = expression != nullptr ? expression->as<Quotation>() : nullptr;
  Syntax::Atom atom =
      quotation != nullptr ? quotation->datum->atom(reader::DatumKind::Boolean) : nullptr;
  return atom != nullptr && (atom->scalar != 0) == truth;
}

/// Whether a clause is `((x) (if x #f #t))` or `((x) (%is x false))`.
bool isNegation(const Clause& clause) {
  if (clause.formals.required.size() != 1 || clause.formals.accepts(2))
    return false;
  const Variable* parameter = clause.formals.required.front();
  if (const auto* test = clause.body->as<TypeTest>())
    return refersTo(test->subject, parameter) && test->set.kinds == Kind::False;
  const auto* choice = clause.body->as<Conditional>();
  return choice != nullptr && choice->arms.size() == 1 && !choice->arms[0].isNegated &&
         refersTo(choice->arms[0].test, parameter) && isBoolean(choice->arms[0].result, false) &&
         isBoolean(choice->otherwise, true);
}

/// The clause to put in place of a call of an inline procedure, if any.
const Clause* inlineClause(const Call& call) {
  const auto* reference = call.callee->as<Reference>();
  const Lambda* lambda = knownLambda(*call.callee);
  if (lambda == nullptr || reference == nullptr || !reference->variable->isInline)
    return nullptr;
  const Clause* clause = lambda->clauseFor(call.arguments.size());
  if (clause == nullptr || clause->formals.rest == nullptr)
    return clause;
  const bool isShortList =
      refersTo(clause->body, clause->formals.rest) && call.arguments.size() <= kLongestInlineList;
  return isShortList ? clause : nullptr;
}

bool isOnlyCalledOnce(const Variable& variable) {
  return variable.useCount == 1 && variable.ownCallCount == 1;
}

std::string counted(size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

} // namespace

using ir::ValueId;

void FunctionLowering::lowerNode(const Call& call, Code code, const Destination& destination) {
  if (lowerOverShortLists(call, code, destination) || lowerInPlace(call, code, destination))
    return;
  warnAboutCount(call, code);
  ValueId callee = valueOf({call.callee, code.frame});
  const Values arguments = valuesOf(call.arguments, code.frame);
  locate(code);
  emitCall(check(callee, kCallables, "not a procedure", *code.frame), arguments, destination);
}

void FunctionLowering::emitCall(ValueId callee, const Values& arguments,
                                const Destination& destination) {
  if (destination.use == Destination::Use::Return)
    builder_.tailCall(callee, arguments);
  else
    deliver(builder_.call(callee, arguments), destination);
}

/// The lists are still made, but nothing uses them, and so the passes remove them.
bool FunctionLowering::lowerOverShortLists(const Call& call, Code code,
                                           const Destination& destination) {
  const std::optional<ShortListCall> found = asShortListCall(call);
  if (!found)
    return false;
  const Values operands = valuesOf(call.arguments, code.frame);
  locate(code);
  const ValueId callee = check(operands.front(), kCallables,
                               std::string(found->name) + ": not a procedure", *code.frame);
  if (found->walk == ListWalk::Apply) {
    Values arguments(operands.begin() + 1, operands.end() - 1);
    std::ranges::copy(itemsOf(operands.back(), found->length), std::back_inserter(arguments));
    emitCall(callee, arguments, destination);
    return true;
  }

  std::vector<Values> rows(found->length);
  for (ValueId list : operands | std::views::drop(1)) {
    const Values items = itemsOf(list, found->length);
    for (size_t i = 0; i < rows.size(); ++i)
      rows[i].push_back(items[i]);
  }
  Values results;
  for (const Values& arguments : rows)
    results.push_back(builder_.call(callee, arguments));
  deliver(found->walk == ListWalk::Map ? makeList(results) : module_.singleton(Kind::Unspecified),
          destination);
  return true;
}

FunctionLowering::Values FunctionLowering::itemsOf(ValueId list, size_t length) {
  Values items;
  while (items.size() < length) {
    const bool isMadeHere = module_[list].op == ir::Op::Make;
    items.push_back(isMadeHere ? module_[list].operands[kCarField]
                               : builder_.load(module_.carField(), list));
    list = isMadeHere ? module_[list].operands[kCdrField] : builder_.load(module_.cdrField(), list);
  }
  return items;
}

ValueId FunctionLowering::makeList(const Values& items) {
  ValueId list = module_.singleton(Kind::EmptyList);
  for (ValueId item : std::views::reverse(items))
    list = builder_.make(module_.pairLayout(), {item, list});
  return list;
}

/// Looks through a parameter that stands for a lambda.
FunctionLowering::Code FunctionLowering::resolveLambda(Code code) {
  const auto* reference = code.expression->as<Reference>();
  if (reference == nullptr || reference->variable->isGlobal)
    return code;
  const Slot& slot = code.frame->slots.at(reference->variable);
  return slot.value ? code : slot.lambda;
}

bool FunctionLowering::lowerInPlace(const Call& call, Code code, const Destination& destination) {
  const Code callee = resolveLambda({call.callee, code.frame});
  if (const auto* lambda = callee.expression->as<Lambda>()) {
    const Clause* clause = lambda->clauseFor(call.arguments.size());
    if (clause == nullptr)
      return false;
    std::vector<Slot> arguments;
    for (ValueId argument : valuesOf(call.arguments, code.frame))
      arguments.push_back({.value = argument});
    bindArguments(clause->formals, arguments, *callee.frame);
    lower({clause->body, callee.frame}, destination);
    return true;
  }

  const Clause* clause = inlineClause(call);
  if (clause == nullptr)
    return false;
  for (const Frame* frame = code.frame; frame != nullptr; frame = frame->caller)
    if (frame->clause == clause)
      return false;
  lowerInline(*clause, call, code, destination);
  return true;
}

void FunctionLowering::lowerInline(const Clause& clause, const Call& call, Code code,
                                   const Destination& destination) {
  if (destination.use == Destination::Use::Test && isNegation(clause))
    return lower({call.arguments.front(), code.frame},
                 {destination.use, destination.whenFalse, destination.next});

  const ir::BlockId blockBefore = builder_.block();
  const std::vector<Variable*>& required = clause.formals.required;
  std::vector<Slot> arguments;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Code argument = resolveLambda({call.arguments[i], code.frame});
    if (i < required.size() && isOnlyCalledOnce(*required[i]) &&
        argument.expression->as<Lambda>() != nullptr)
      arguments.push_back({.lambda = argument});
    else
      arguments.push_back({.value = valueOf(argument)});
  }

  const bool isAlwaysReached =
      code.frame->clause == nullptr || code.frame->firstBlock == blockBefore;
  Frame frame = {.clause = &clause,
                 .caller = code.frame,
                 .callSite = code.frame->locate(*code.expression),
                 .firstBlock = isAlwaysReached ? builder_.block() : ir::BlockId()};
  locate(code);
  bindArguments(clause.formals, arguments, frame);
  lower({clause.body, &frame}, destination);
}

void FunctionLowering::bindArguments(const Formals& formals, std::span<const Slot> arguments,
                                     Frame& frame) {
  const std::vector<Variable*> variables = formals.all();
  for (size_t i = 0; i < formals.fixedCount(); ++i) {
    if (i < arguments.size() && !arguments[i].value)
      frame.slots[variables[i]] = arguments[i];
    else
      bind(*variables[i], i < arguments.size() ? arguments[i].value : module_.absent(), frame);
  }
  if (formals.rest == nullptr)
    return;
  Values surplus;
  for (const Slot& argument : arguments | std::views::drop(formals.fixedCount()))
    surplus.push_back(argument.value);
  bind(*formals.rest, makeList(surplus), frame);
}

/// Any number of values but one is a tuple, which a consumer of fixed arity takes apart in place.
void FunctionLowering::lowerNode(const Receive& receive, Code code,
                                 const Destination& destination) {
  const ValueId produced = valueOf({receive.producer, code.frame});
  const Code consumer = resolveLambda({receive.consumer, code.frame});
  const auto* lambda = consumer.expression->as<Lambda>();
  const Clause* clause =
      lambda != nullptr && lambda->clauses.size() == 1 ? &lambda->clauses.front() : nullptr;

  if (clause == nullptr || clause->formals.accepts(clause->formals.required.size() + 1)) {
    const ValueId procedure = valueOf(consumer);
    locate(code);
    const ValueId callable = check(procedure, kCallables, "not a procedure", *code.frame);
    return emitCall(builder_.primitive(ir::Primitive::Spreader, {}), {callable, produced},
                    destination);
  }

  locate(code);
  const size_t count = clause->formals.required.size();
  const std::string message = "expected " + counted(count, "value");
  std::vector<Slot> values;
  if (count == 1) {
    values.push_back(
        {.value = check(produced, ir::Type::anyBut(Kind::Tuple), message, *code.frame)});
  } else {
    const ir::LayoutId layout = module_.tupleLayout(count);
    const ValueId tuple = check(produced, module_.typeOf(layout), message, *code.frame);
    for (ir::FieldId field : module_[layout].fields)
      values.push_back({.value = builder_.load(field, tuple)});
  }
  bindArguments(clause->formals, values, *consumer.frame);
  lower({clause->body, consumer.frame}, destination);
}

void FunctionLowering::warnAboutCount(const Call& call, Code code) {
  const Lambda* lambda = knownLambda(*call.callee);
  if (lambda == nullptr || lambda->clauseFor(call.arguments.size()) != nullptr)
    return;
  const std::string name = lambda->name.empty() ? "this procedure" : inQuotes(lambda->name);
  program_.warn(code.frame->locate(*code.expression),
                name + " cannot be called with " + counted(call.arguments.size(), "argument"));
}

} // namespace ingot::scheme

#include "frontend/scheme/foreign/accesses.h"

#include "frontend/scheme/foreign/glue.h"

namespace ingot::scheme {
namespace {

/// After the type. Nothing for any other name.
std::optional<size_t> operandCountOfAccess(std::string_view procedure) {
  if (procedure == "foreign-sizeof" || procedure == "foreign-alignof")
    return 0;
  if (procedure == "foreign-ref")
    return 2;
  return procedure == "foreign-set!" ? std::optional<size_t>(3) : std::nullopt;
}

/// The operands are an address, an offset and a value, as far as the procedure has them.
Expression* writeAccess(Glue& glue, const Ftype& type, std::span<Variable* const> operands) {
  // A scalar's alignment is its size.
  if (operands.empty())
    return glue.finish(glue.number(type.size));
  Expression* base = glue.use(glue.toAddress(operands[0]));
  Expression* offset = glue.checked(operands[1], Kind::Fixnum, "not an offset");
  Variable* address = glue.bind(glue.call(ir::Primitive::WordAdd, {base, offset}));
  glue.requireNonNull(address);
  if (operands.size() == 2)
    return glue.finish(glue.fromC(type, glue.load(type, glue.use(address))));
  glue.store(type, glue.use(address), glue.use(glue.toC(type, operands[2], Glue::Range::OfSize)));
  return glue.finish(glue.add(Singleton{Kind::Unspecified}));
}

std::vector<Variable*> bindOperands(Glue& glue, std::span<Expression* const> operands) {
  std::vector<Variable*> variables;
  for (Expression* operand : operands)
    variables.push_back(glue.bind(operand));
  return variables;
}

} // namespace

Expression* specializeForeignAccess(Expander& expander, Expression* callee,
                                    const Expressions& arguments, Span span) {
  const auto* reference = callee->as<Reference>();
  if (reference == nullptr || !reference->variable->isGlobal || arguments.empty())
    return nullptr;
  Variable* procedure = reference->variable;
  const auto* quotation = arguments[0]->as<Quotation>();
  if (operandCountOfAccess(procedure->name) != arguments.size() - 1 ||
      procedure->home->name != "(ingot ffi)" || quotation == nullptr ||
      quotation->datum->identifier() == nullptr)
    return nullptr;
  const std::string_view name = quotation->datum->identifier()->name;
  const BaseType* base = findBaseType(name);
  if (base == nullptr || !base->canBeInMemory())
    return nullptr;

  Glue glue(expander, std::string(procedure->name), span);
  const std::vector<Variable*> operands = bindOperands(glue, std::span(arguments).subspan(1));
  Glue body(expander, std::string(procedure->name), span);
  Expression* access = writeAccess(body, ftypeOf(expander, *base, name), operands);
  if (expander.environment.topLevel().role != TopLevel::Role::OpenProgram)
    return glue.finish(access);

  // A script may yet assign to the name, and its references then change.
  Variable* meaning = glue.bind(callee);
  Call call = {glue.use(meaning), {arguments[0]}};
  for (Variable* operand : operands)
    call.arguments.push_back(glue.use(operand));
  Expression* isUnchanged =
      glue.call(ir::Primitive::Same, {glue.use(meaning), glue.use(procedure)});
  return glue.finish(glue.choose(isUnchanged, access, glue.add(std::move(call))));
}

/// The body of one of the procedures, for a type that is known only at run time.
Expression* expandForeignAccess(Expander& expander, const Use& use) {
  const std::string procedure(use.identifier(use[0])->name);
  Glue glue(expander, procedure, use.span);
  Variable* typeName = glue.bind(expander.expand(use[1]));
  const std::vector<Variable*> operands = bindOperands(glue, expander.expandEach(use.from(2)));

  Conditional choice = {.otherwise = glue.failure("not a type of C's memory", typeName)};
  for (const BaseType& base : baseTypes()) {
    if (!base.canBeInMemory())
      continue;
    Conditional isNamed = {.otherwise = glue.truth(false)};
    for (const std::string_view name : base.names())
      isNamed.arms.push_back(
          {glue.call(ir::Primitive::Same, {glue.use(typeName), glue.symbol(name)})});
    Glue arm(expander, procedure, use.span);
    const Ftype& type = ftypeOf(expander, base, base.names().front());
    choice.arms.push_back({glue.add(std::move(isNamed)), writeAccess(arm, type, operands)});
  }
  return glue.finish(glue.add(std::move(choice)));
}

} // namespace ingot::scheme

#include "frontend/scheme/core.h"

#include "frontend/scheme/expand/environment.h"

namespace ingot::scheme {

std::string Variable::linkName() const {
  return home->name + (serial != 0 ? std::to_string(serial) : "") + ' ' + std::string(name);
}

std::vector<Variable*> Formals::all() const {
  std::vector<Variable*> variables = required;
  variables.insert(variables.end(), optional.begin(), optional.end());
  if (rest != nullptr)
    variables.push_back(rest);
  return variables;
}

const Clause* Lambda::clauseFor(size_t argumentCount) const {
  for (const Clause& clause : clauses)
    if (clause.formals.accepts(argumentCount))
      return &clause;
  return nullptr;
}

Expression* CoreArena::add(Span span, Expression::Node node) {
  return region_->add(Expression{span, std::move(node)});
}

Variable* CoreArena::add(Variable variable) {
  variable.region = region_.get();
  return region_->add(variable);
}

const Layout* CoreArena::tupleLayout(size_t size) {
  return add(Layout{Kind::Tuple, "values", std::vector<std::string>(size)});
}

const Lambda* knownLambda(const Expression& callee) {
  const auto* reference = callee.as<Reference>();
  if (reference == nullptr)
    return callee.as<Lambda>();
  if (reference->fallback != nullptr || reference->variable->isAssigned)
    return nullptr;
  return reference->variable->lambda;
}

void noteInitialValue(Variable& variable, Expression& value) {
  if (!variable.isGlobal)
    variable.initialValue = &value;
  if (auto* lambda = std::get_if<Lambda>(&value.node)) {
    // It may outlive the expression, and be given any other value.
    if (variable.home == nullptr || !variable.home->isOpen)
      variable.lambda = lambda;
    lambda->name = variable.name;
    lambda->prefersInlining |= variable.isInline;
  }
}

} // namespace ingot::scheme

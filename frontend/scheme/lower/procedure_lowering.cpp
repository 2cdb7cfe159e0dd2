// Makes functions of lambdas. One with several clauses takes optional parameters enough for them
// all, and chooses a clause by which of those are absent.
#include "frontend/scheme/lower/function_lowering.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

ir::Arity arityOf(const Lambda& lambda) {
  size_t least = lambda.clauses.empty() ? 0 : SIZE_MAX;
  size_t most = 0;
  bool hasRest = false;
  for (const Clause& clause : lambda.clauses) {
    least = std::min(least, clause.formals.required.size());
    most = std::max(most, clause.formals.fixedCount());
    hasRest |= clause.formals.rest != nullptr;
  }
  return {.required = static_cast<uint32_t>(least),
          .optional = static_cast<uint32_t>(most - least),
          .surplus = hasRest ? ir::Surplus::Listed : ir::Surplus::Fails};
}

} // namespace

using ir::ValueId;

ValueId FunctionLowering::compute(const Lambda& /*lambda*/, Code code) {
  const ir::FunctionId function = declareFunction(code);
  locate(code);
  const ValueId closure = builder_.closure(function);
  defineFunction(function, code);
  return closure;
}

void FunctionLowering::bindRecursively(std::span<const Let::Step> steps, Frame* frame) {
  for (const Let::Step& step : steps)
    if (step.variable->needsCell())
      bind(*step.variable, module_.absent(), *frame);

  locate({steps.front().value, frame});
  Values closures;
  for (const Let::Step& step : steps)
    closures.push_back(builder_.closure(declareFunction({step.value, frame})));

  for (size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].variable->needsCell())
      builder_.writeCell(frame->slots[steps[i].variable].value, closures[i]);
    else
      bind(*steps[i].variable, closures[i], *frame);
  }
  for (size_t i = 0; i < steps.size(); ++i)
    defineFunction(module_[closures[i]].function(), {steps[i].value, frame});
}

ir::FunctionId FunctionLowering::declareFunction(Code code) {
  const Lambda& lambda = *code.expression->as<Lambda>();
  const std::string name(lambda.name);
  return module_.addFunction({
      .name = name.empty() ? "lambda" : name,
      .printedForm = name.empty() ? "#<procedure>" : "#<procedure " + name + ">",
      .span = code.frame->locate(*code.expression),
      .arity = arityOf(lambda),
      .isLibrary = lambda.isLibrary,
      .prefersInlining = lambda.prefersInlining,
  });
}

void FunctionLowering::defineFunction(ir::FunctionId function, Code code) {
  FunctionLowering(program_, function).lowerClauses(*code.expression->as<Lambda>(), *code.frame);
}

void FunctionLowering::lowerClauses(const Lambda& lambda, Frame& frame) {
  for (const Clause& clause : lambda.clauses) {
    const ir::Builder::Scope scope(builder_);
    Label mismatch;
    testArgumentCount(clause.formals, mismatch);
    bindParameters(clause.formals, frame);
    lower({clause.body, &frame}, {});
    if (mismatch.empty())
      return;
    arrive(mismatch);
  }
  const ir::Function& function = module_[builder_.function()];
  builder_.setLocation(function.span);
  builder_.fail("wrong number of arguments to " + function.printedForm);
}

/// Carries on if the formals accept the arguments of this call.
void FunctionLowering::testArgumentCount(const Formals& formals, Label& mismatch) {
  const ir::Arity arity = module_[builder_.function()].arity;
  const ir::ValueList parameters = module_.parametersOf(builder_.function());
  auto require = [&](ValueId parameter, const ir::Type& test) {
    Label passed;
    branch(is(parameter, test), passed, mismatch);
    arrive(passed);
  };

  if (formals.required.size() > arity.required)
    require(parameters[formals.required.size() - 1], ir::Type::anyBut(Kind::Absent));
  if (formals.rest != nullptr)
    return;
  if (formals.fixedCount() < arity.fixed())
    require(parameters[formals.fixedCount()], Kind::Absent);
  else if (arity.surplus == ir::Surplus::Listed)
    require(parameters.back(), Kind::EmptyList);
}

void FunctionLowering::bindParameters(const Formals& formals, Frame& frame) {
  const ir::ValueList parameters = module_.parametersOf(builder_.function());
  const std::vector<Variable*> variables = formals.all();
  for (size_t i = 0; i < formals.fixedCount(); ++i)
    bind(*variables[i], parameters[i], frame);
  if (formals.rest == nullptr)
    return;

  // Arguments that went to the parameters of longer clauses belong on the list too.
  ValueId list = parameters.back();
  for (size_t i = parameters.size() - 1; i-- > formals.fixedCount();) {
    const ir::Builder::Arms arms = builder_.branch(is(parameters[i], Kind::Absent));
    Label done = {{arms.whenTrue, list}};
    builder_.moveTo(arms.whenFalse);
    leave(done, builder_.make(module_.pairLayout(), {parameters[i], list}));
    list = arrive(done);
  }
  bind(*formals.rest, list, frame);
}

} // namespace ingot::scheme

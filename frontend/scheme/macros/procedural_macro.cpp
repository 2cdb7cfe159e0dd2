#include "frontend/scheme/macros/procedural_macro.h"

#include "frontend/scheme/expand/expander.h"
#include "frontend/scheme/macros/stage.h"
#include "frontend/scheme/macros/syntax_objects.h"

namespace ingot::scheme {

ProceduralMacro::ProceduralMacro(Expander& expander, Kept procedure, bool takesAssignments)
    : Macro(expander), expander_(expander), stage_(expander.compileTime.stage()),
      procedure_(region.keepValue(std::move(procedure))), home_(expander.environment.scope()),
      takesAssignments_(takesAssignments) {}

const Syntax* ProceduralMacro::apply(Expander& expander, const Syntax* form) const {
  expander.limits.spend(Limits::kProceduralUseCost, form->span);
  const SyntaxContext::Invocation invocation = {expander.syntax.newMark(), form->span, home_};
  auto context = std::make_shared<SyntaxContext>(expander, expander.region,
                                                 expander.environment.scope(), invocation);

  const Syntax* keyword = form->isPair() ? form->car() : form;
  if (expander.environment.isKeyword(keyword, Form::Set))
    keyword = form->cdr()->car();
  return syntaxOf(
      stage_.transform(procedure_, handleOf(form), std::move(context), {form->span, keyword}));
}

/// It can call any procedure that has a template, and make up any name of its own top level.
std::vector<Binding> ProceduralMacro::references() const {
  std::vector<Binding> bindings = expander_.compileTime.meaningsInTemplates();
  for (const auto& [name, entry] : home_.topLevel->entries)
    bindings.push_back(entry.binding);
  return bindings;
}

} // namespace ingot::scheme

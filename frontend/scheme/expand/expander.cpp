#include "frontend/scheme/expand/expander.h"

#include "frontend/scheme/expand/format_calls.h"
#include "frontend/scheme/expand/letrec.h"
#include "frontend/scheme/expand/modules.h"
#include "frontend/scheme/foreign/accesses.h"
#include "frontend/scheme/missing/other_systems.h"
#include "frontend/support/odd_characters.h"

#include <utility>

namespace ingot::scheme {
namespace {

/// Looking for a spelling takes time, and nobody reads further than this.
constexpr size_t kMostSuggestions = 50;
/// Most names that a procedure awaits do get defined, so not all are worth a long search.
constexpr size_t kMostNamesSearchedAhead = 2000;

/// From each `(name default)`, `(let* ((name (if (%is name absent) default name)) ...) body ...)`.
const Syntax* applyDefaults(Expander& expander, SyntaxSpan defaults, SyntaxSpan body, Span span) {
  SyntaxArena& syntax = expander.syntax;
  const auto list = [&](const SyntaxList& items) { return syntax.list(items, span); };
  const Syntax* absent = syntax.identifier(syntax.intern("absent"), span);
  SyntaxList bindings;
  for (const Syntax* parameter : defaults) {
    const Syntax* name = parameter->car();
    const Syntax* isAbsent = list({expander.keywordFor(Form::Is, span), name, absent});
    const Syntax* value =
        list({expander.keywordFor(Form::If, span), isAbsent, parameter->cdr()->car(), name});
    bindings.push_back(list({name, value}));
  }
  const SyntaxList head = {expander.keywordFor(Form::LetStar, span), list(bindings)};
  return syntax.list(head, span, syntax.list(body, span));
}

} // namespace

Expander::Expander(FrontendContext& frontendContext)
    : context(frontendContext), files(frontendContext, syntax, limits), libraries(*this) {}

void Expander::expandProgram(FileId file, bool isOpen) {
  limits.reset();
  libraries.program().topLevel.isOpen = isOpen;
  try {
    libraries.expandProgram(file);
  } catch (const SyntaxError& error) {
    report(error);
  }
}

Expander::Piece::Piece(Expander& expander)
    : expander_(expander), region_(expander, std::make_shared<Region>()), limits_(expander.limits),
      isOutermost_(std::exchange(expander.isBetweenPieces, false)) {
  expander.limits.reset();
  if (isOutermost_)
    expander.libraries.startPiece();
}

Expander::Piece::~Piece() {
  expander_.unboundNames_.clear();
  expander_.limits = limits_;
  expander_.isBetweenPieces = isOutermost_;
}

Expander::Excursion::Excursion(Expander& expander, TopLevel& topLevel)
    : expander_(expander), visit_(expander.environment, topLevel), phase_(expander.compileTime, 0),
      lambdaDepth_(std::exchange(expander.lambdaDepth_, 0)) {}

Expander::Excursion::~Excursion() {
  expander_.lambdaDepth_ = lambdaDepth_;
}

void Expander::report(const SyntaxError& error) {
  const Diagnostic& diagnostic = error.diagnostic;
  if (!diagnostic.message.empty())
    context.diagnostics.error(diagnostic.span, diagnostic.message).notes = diagnostic.notes;
}

const Macro* Expander::macroUsedBy(const Syntax* form, std::optional<Form>& special) const {
  const auto bindingOf = [this](const Syntax* name) {
    const auto found = name->identifier() != nullptr ? environment.resolve(name) : std::nullopt;
    return found ? found->binding : Binding();
  };
  const auto macroIn = [](Binding binding) {
    return std::holds_alternative<const Macro*>(binding) ? std::get<const Macro*>(binding)
                                                         : nullptr;
  };
  if (!form->isPair()) {
    const Macro* macro = macroIn(bindingOf(form));
    return macro != nullptr && macro->standsAlone() ? macro : nullptr;
  }

  const Binding head = bindingOf(form->car());
  if (head == Binding(Form::Set) && form->length == 3) {
    const Macro* target = macroIn(bindingOf(form->cdr()->car()));
    if (target != nullptr && target->takesAssignments())
      return target;
  }
  if (const Form* which = std::get_if<Form>(&head))
    special = *which;
  return macroIn(head);
}

Classified Expander::classify(const Syntax* form) {
  std::optional<Form> special;
  while (const Macro* macro = macroUsedBy(form, special)) {
    region->keep(macro->region);
    form = macro->apply(*this, form);
  }
  return {form, special};
}

Expression* Expander::expand(const Syntax* form) {
  const Limits::Nesting nesting(limits, form->span);
  limits.spend(Limits::kExpressionCost, form->span);
  const Classified classified = classify(form);
  form = classified.syntax;

  if (classified.form) {
    const FormInfo& info = infoOf(*classified.form);
    const Use use(*classified.form, form);
    if (info.expand != nullptr)
      return info.expand(*this, use);
    if (info.splice != nullptr)
      return expandSequence(info.splice(*this, use), use.span);
    reject(use.span, inQuotes(info.name) + " is not allowed where an expression is expected");
  }
  if (form->identifier() != nullptr)
    return expandIdentifier(form);
  if (form->isPair())
    return expandCall(form);
  if (form->isNull())
    reject(form->span, "() is not an expression; the empty list is written '()");
  if (form->isCycle())
    reject(form->span, "only a literal can be circular");
  return recordTypes.quoted.noteQuotation(core.add(form->span, Quotation{form}));
}

Expressions Expander::expandEach(SyntaxSpan forms) {
  Expressions expressions;
  expressions.reserve(forms.size());
  for (const Syntax* form : forms)
    expressions.push_back(expand(form));
  return expressions;
}

Expression* Expander::expandSequence(SyntaxSpan forms, Span span) {
  if (forms.empty())
    return constant(Kind::Unspecified, span);
  // As in MIT Scheme and Guile, a script may define in an arm of `when` or `cond`.
  const auto defines = [&](const Syntax* form) {
    return form->isPair() && environment.isKeyword(form->car(), Form::Define);
  };
  if (environment.topLevel().role == TopLevel::Role::OpenProgram && !defines(forms.back()) &&
      std::ranges::any_of(forms, defines))
    return expandBody(forms, span);
  std::vector<Let::Step> steps;
  for (const Syntax* form : forms.first(forms.size() - 1))
    steps.push_back({nullptr, expand(form)});
  Expression* last = expand(forms.back());
  return steps.empty() ? last : core.add(span, Let{std::move(steps), last});
}

Expression* Expander::expandCall(const Syntax* form) {
  if (!form->isList())
    reject(form->span, "a call must be a proper list");
  Expression* callee = expand(form->car());
  // The operands of another system's form would only give more errors.
  const Identifier* head = form->car()->identifier();
  if (head != nullptr && callee->as<Failure>() != nullptr && systemOfName(head->name))
    return callee;
  noteCall(*callee);
  Expressions arguments = expandEach(itemsOf(form->cdr()));
  if (Expression* access = specializeForeignAccess(*this, callee, arguments, form->span))
    return access;
  Expression* call = core.add(form->span, Call{callee, std::move(arguments)});
  return expandLiteralFormat(*this, recordTypes.quoted.noteCall(call));
}

Expression* Expander::expandIdentifier(const Syntax* name) {
  std::optional<Resolution> found = environment.resolve(name);
  if (!found) {
    Variable* awaited = awaitDefinition(name);
    return awaited != nullptr ? reference(awaited, name->span) : expandUnbound(name);
  }
  Variable* variable = variableOf(*found, name);
  // Code that is evaluated later may still define the name.
  if (found->isEveryday && found->importer->isOpen)
    variable = takeOverImport(*found->importer, found->identifier, name->span);
  if (std::exchange(variable->mayHideEverydayName, false))
    variable->hiddenImport = everydayVariable(*variable, name->span);
  if (variable->hiddenImport != nullptr && lambdaDepth_ == 0 && !variable->isAssigned)
    return reference(variable->hiddenImport, name->span);
  Expression* result = reference(variable, name->span);
  auto& node = std::get<Reference>(result->node);
  node.fallback = variable->hiddenImport;
  if (variable->hiddenImport == nullptr && found->importer != nullptr &&
      found->importer->role == TopLevel::Role::OpenProgram)
    standardReferences_[found->identifier].push_back(&node);
  return result;
}

Variable* Expander::everydayVariable(const Variable& own, Span span) {
  const auto entry = own.home->importOnDemand(syntax.identifier(syntax.intern(own.name), span));
  Variable* const* variable = entry ? std::get_if<Variable*>(&entry->binding) : nullptr;
  return variable != nullptr ? *variable : nullptr;
}

Variable* Expander::variableOf(const Resolution& resolution, const Syntax* name) const {
  if (!std::holds_alternative<Variable*>(resolution.binding))
    reject(name->span, inQuotes(describe(name)) + " is syntax, not a variable");
  Variable* variable = std::get<Variable*>(resolution.binding);
  if (variable->repeats)
    reject(name->span, inQuotes(describe(name)) + " is a pattern variable, which only a template " +
                           "such as #'" + describe(name) + " can use");
  return variable;
}

/// The variable is bound nowhere. Its link name makes it one with any that is defined later.
Variable* Expander::awaitDefinition(const Syntax* name) {
  TopLevel& home = environment.homeOf(name);
  const bool isForMacro = compileTime.phase() > 0 && lambdaDepth_ > 0 && !isInBuiltinLibrary();
  if (isForMacro && home.role == TopLevel::Role::OpenProgram)
    return compileTime.await(name, home);
  if (!home.isOpen)
    return nullptr;
  const std::string_view spelling = name->identifier()->name;
  home.awaited.emplace(spelling);
  Variable* variable = newGlobal(spelling, name->span, home);
  if (advisesOnAwaited) {
    const bool triesSpellings = lambdaDepth_ == 0 || home.entries.size() <= kMostNamesSearchedAhead;
    variable->advice = region->add(adviceOn(spelling, triesSpellings));
  }
  return variable;
}

std::string Expander::adviceOn(std::string_view name, bool triesSpellings) {
  if (std::string whereabouts = libraries.whereaboutsOf(name); !whereabouts.empty())
    return whereabouts;
  const auto nearest = triesSpellings ? environment.nearestName(name) : std::nullopt;
  return nearest ? "; did you mean " + inQuotes(*nearest) + "?" : "";
}

Expression* Expander::expandUnbound(const Syntax* name) {
  const std::string_view spelling = name->identifier()->name;
  const TopLevel& topLevel = environment.topLevel();
  // Much portable code refers, in parts that it never runs, to names of other systems.
  const bool mayBeSkipped = lambdaDepth_ > 0 || branchDepth_ > 0;
  const bool isTolerated =
      mayBeSkipped && (topLevel.role != TopLevel::Role::Program || files.isLoaded(name->span.file));

  if (!compileTime.isCopying() && unboundNames_.emplace(&topLevel, spelling, isTolerated).second) {
    std::string message = "unbound variable " + inQuotes(spelling) +
                          adviceOn(spelling, unboundNames_.size() <= kMostSuggestions);
    if (isTolerated)
      context.diagnostics.warning(name->span, std::move(message));
    else
      context.diagnostics.error(name->span, std::move(message));
  }
  return core.add(
      name->span,
      Failure{"unbound variable " + inQuotes(spelling) + nameOddCharacters(spelling), {}});
}

Expression* Expander::expandAssignment(const Syntax* name, const Syntax* value, Span span) {
  Expression* newValue = expand(value);
  std::optional<Resolution> found = environment.resolve(name);
  if (!found) {
    Variable* awaited = awaitDefinition(name);
    if (awaited == nullptr)
      return expandUnbound(name);
    const Let::Step requireValue = {nullptr, reference(awaited, name->span)};
    return core.add(span, Let{{requireValue}, core.add(span, Assignment{awaited, newValue})});
  }
  Variable* variable = variableOf(*found, name);
  if (TopLevel* importer = found->importer) {
    if (importer->role != TopLevel::Role::OpenProgram &&
        importer->role != TopLevel::Role::Interaction &&
        (importer->role != TopLevel::Role::Program || !files.isLoaded(name->span.file)))
      reject(name->span, "cannot assign to " + inQuotes(describe(name)) + ", which is imported");
    variable = takeOverImport(*importer, found->identifier, name->span);
  } else if (variable->isGlobal && !found->identifier->isAlias() &&
             variable->home != &environment.homeOf(name)) {
    reject(name->span, "cannot assign to " + inQuotes(describe(name)) + ", which is imported");
  }
  variable->isAssigned = true;
  noteUse(*variable, name->span);
  return core.add(span, Assignment{variable, newValue});
}

/// The variable of an environment has a region of its own, so as not to keep all of a piece.
Variable* Expander::defineGlobal(TopLevel& home, Identifier* symbol, Span span) {
  const std::shared_ptr<Region> own = region.get() == home.region ? region : newRegion();
  region->keep(*own);
  const InRegion within(*this, own);
  own->keep(*home.region);
  Variable* variable = newGlobal(syntax.intern(symbol->name)->name, span, home);

  TopLevel::Entry& entry = home.entries[symbol];
  if (Variable* const* import = std::get_if<Variable*>(&entry.binding); import && *import)
    variable->hiddenImport = std::get<Variable*>(share(*import));
  entry = {.binding = variable, .owner = ownerFor(home)};
  return variable;
}

Variable* Expander::takeOverImport(TopLevel& importer, Identifier* identifier, Span span) {
  Variable* copy = defineGlobal(importer, identifier, span);
  if (importer.role == TopLevel::Role::OpenProgram)
    for (Reference* earlier : standardReferences_[identifier])
      *earlier = {copy, copy->hiddenImport};
  return copy;
}

Clause Expander::expandClause(const Use& use, const Syntax* formals, SyntaxSpan body) {
  const Procedure procedure(*this);
  SyntaxList defaults;
  Formals variables =
      parseFormals(formals, [&](auto* name) { return bindVariable(use, name); }, &defaults);
  if (defaults.empty())
    return {std::move(variables), expandBody(body, use.span)};
  return {std::move(variables), expand(applyDefaults(*this, defaults, body, use.span))};
}

Formals Expander::parseFormals(const Syntax* formals,
                               const std::function<Variable*(const Syntax*)>& declare,
                               SyntaxList* defaults) {
  Formals result;
  std::vector<Variable*>* group = &result.required;
  for (; formals->isPair(); formals = formals->cdr()) {
    const Syntax* parameter = formals->car();
    if (parameter->isNamed("#!optional")) {
      group = &result.optional;
    } else if (parameter->isNamed("#!rest")) {
      if (formals->length != 2)
        reject(parameter->span, "exactly one parameter must follow '#!rest'");
      result.rest = declare(formals->cdr()->car());
      return result;
    } else if (defaults != nullptr && group == &result.optional && parameter->length == 2) {
      defaults->push_back(parameter);
      group->push_back(declare(parameter->car()));
    } else {
      group->push_back(declare(parameter));
    }
  }
  if (!formals->isNull())
    result.rest = declare(formals);
  return result;
}

const Macro* Expander::add(std::shared_ptr<const Macro> macro) {
  return region->add(std::move(macro))->get();
}

Binding Expander::share(Binding binding) const {
  if (Region* own = regionOf(binding))
    region->keep(*own);
  return binding;
}

std::shared_ptr<Region> Expander::ownerFor(const TopLevel& topLevel) const {
  return region.get() != topLevel.region ? region : nullptr;
}

std::shared_ptr<Region> Expander::newRegion() const {
  return isSession() ? std::make_shared<Region>() : lastingRegion;
}

const Syntax* Expander::mapIdentifiers(const Syntax* form, Span span,
                                       const std::function<const Syntax*(const Syntax*)>& replace) {
  const Span place = span.file ? span : form->span;
  limits.spend(1, place);
  if (form->identifier() != nullptr)
    return replace(form);
  const Limits::Nesting nesting(limits, place);
  if (form->isVector())
    return syntax.vector(mapIdentifiers(form->vectorItems(), span, replace), place);
  if (!form->isPair())
    return form;
  SyntaxList items;
  for (; form->isPair(); form = form->cdr())
    items.push_back(mapIdentifiers(form->car(), span, replace));
  return syntax.list(items, place, mapIdentifiers(form, span, replace));
}

const Syntax* Expander::keywordFor(Form form, Span span) {
  const Scope home = environment.withRib(*region);
  const Syntax* keyword = syntax.identifier(syntax.intern(infoOf(form).name), span);
  home.rib->bindings[keyword->identifier()] = form;
  return syntax.alias(keyword, *syntax.newMark(), home, span);
}

Variable* Expander::newVariable(std::string_view name, Span span) {
  return core.add(Variable{
      .name = name, .span = span, .lambdaDepth = lambdaDepth_, .phase = compileTime.phase()});
}

Variable* Expander::newGlobal(std::string_view name, Span span, const TopLevel& home) {
  return core.add(Variable{.name = name,
                           .span = span,
                           .isGlobal = true,
                           .isAssigned = home.isOpen,
                           .home = &home,
                           .sharing = home.isOpen ? ir::Sharing::ReadAndWrite : ir::Sharing::None});
}

Variable* Expander::bindVariable(const Use& use, const Syntax* name) {
  Variable* variable = newVariable(use.identifier(name)->name, name->span);
  environment.bind(name, variable);
  return variable;
}

bool Expander::isInBuiltinLibrary() const {
  return environment.topLevel().role == TopLevel::Role::BuiltinLibrary;
}

void Expander::noteUse(Variable& variable, Span span) {
  compileTime.noteUse(variable, span);
  region->keep(*variable.region);
  ++variable.useCount;
  if (variable.group != nullptr)
    variable.group->noteUse(variable);
}

void Expander::noteCall(const Expression& callee) const {
  const auto* name = callee.as<Reference>();
  if (name != nullptr && name->variable->lambdaDepth == lambdaDepth_)
    ++name->variable->ownCallCount;
}

Expression* Expander::reference(Variable* variable, Span span) {
  noteUse(*variable, span);
  return core.add(span, Reference{variable});
}

Expression* Expander::callHelper(std::string_view name, Expressions arguments, Span span) {
  Expression* callee = reference(libraries.helper(name, span), span);
  return core.add(span, Call{callee, std::move(arguments)});
}

Expression* Expander::lambda(std::vector<Clause> clauses, Span span) {
  return core.add(span, Lambda{.clauses = std::move(clauses), .isLibrary = isInBuiltinLibrary()});
}

Expression* expandQuote(Expander& expander, const Use& use) {
  return expander.recordTypes.quoted.noteQuotation(expander.core.add(use.span, Quotation{use[0]}));
}

Expression* expandSet(Expander& expander, const Use& use) {
  use.identifier(use[0]);
  return expander.expandAssignment(use[0], use[1], use.span);
}

Expression* expandAtTopLevel(Expander& expander, const Use& use) {
  if (!expander.environment.scope().isTopLevel())
    reject(use.span, inQuotes(use.string(use[0])) + " is allowed only at the top level");
  return expander.expand(use[1]);
}

Expression* expandSyntaxError(Expander& expander, const Use& use) {
  // A script's transformer may mean Chez Scheme's procedure, which takes the form first.
  const TopLevel::Role role = expander.environment.topLevel().role;
  const bool isScript = role == TopLevel::Role::OpenProgram || role == TopLevel::Role::Interaction;
  if (isScript && (use[0]->isPair() || use[0]->identifier() != nullptr)) {
    Expression* callee = referToChezProcedure(expander, "syntax-error", use.span);
    return expander.core.add(use.span, Call{callee, expander.expandEach(use.operands)});
  }
  std::string message = use.string(use[0]);
  for (const Syntax* irritant : use.from(1))
    message += " " + describe(irritant);
  reject(use.span, message.empty() ? "syntax error" : std::move(message));
}

SyntaxList spliceBegin(Expander& /*expander*/, const Use& use) {
  return use.operands;
}

} // namespace ingot::scheme

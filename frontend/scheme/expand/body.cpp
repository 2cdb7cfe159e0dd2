#include "frontend/scheme/expand/body.h"

#include "frontend/scheme/expand/letrec.h"
#include "frontend/scheme/expand/modules.h"
#include "frontend/scheme/missing/other_systems.h"

#include <utility>

namespace ingot::scheme {
namespace {

bool hasNoEffect(const Expression& expression) {
  if (const auto* make = expression.as<Make>())
    return make->fields.empty();
  return expression.as<Lambda>() != nullptr || expression.as<Quotation>() != nullptr;
}

/// A definition in an open top level may fail to run, and the import then keeps its place.
void forgetHiddenImport(Variable& variable) {
  variable.mayHideEverydayName = false;
  if (variable.isGlobal && !variable.home->isOpen)
    variable.hiddenImport = nullptr;
}

/// Reports an error in `action`, and says whether there was none.
template <typename Action>
bool attempt(Expander& expander, Action action) {
  try {
    action();
    return true;
  } catch (const SyntaxError& error) {
    if (error.isFatal)
      throw;
    expander.report(error);
    return false;
  }
}

/// Gives a variable another value while it lives.
template <typename T>
class Override {
public:
  Override(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, value)) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = saved_; }

private:
  T& variable_;
  T saved_;
};

/// Takes an alias out of a top level when it is freed, since nothing can name it from then on.
class AliasEntry {
public:
  AliasEntry(TopLevel& topLevel, Identifier* alias)
      : topLevel_(std::shared_ptr<TopLevel>(topLevel.region->shared(), &topLevel)), alias_(alias) {}
  AliasEntry(AliasEntry&&) = default;
  ~AliasEntry() {
    if (const std::shared_ptr<TopLevel> topLevel = topLevel_.lock())
      topLevel->entries.erase(alias_);
  }

private:
  std::weak_ptr<TopLevel> topLevel_;
  Identifier* alias_;
};

const Syntax* lambdaForm(Expander& expander, const Syntax* formals, SyntaxSpan body, Span span) {
  const SyntaxList head = {expander.keywordFor(Form::Lambda, span), formals};
  return expander.syntax.list(head, span, expander.syntax.list(body, span));
}

/// `(define name [value])` or `(define (name . formals) body ...)`. In place of that name may stand
/// another `(name . formals)`, for a procedure that gives a procedure.
Variable* scanDefinition(Body& body, const Use& use) {
  Expander& expander = body.expander;
  const Syntax* target = use[0];
  if (!target->isPair() && use.operands.size() > 2)
    use.malformed(use[2]);
  if (target->isPair() && use.operands.size() == 1)
    use.malformed(target);

  SyntaxList forms(use.operands.begin() + 1, use.operands.end());
  for (; target->isPair() && target->car()->isPair(); target = target->car())
    forms = {lambdaForm(expander, target->cdr(), forms, use.span)};

  Variable* variable = body.declare(use, target->isPair() ? target->car() : target);
  body.define(variable, [&expander, use, target, variable, forms = std::move(forms)] {
    if (use.operands.size() == 1)
      return expander.constant(Kind::Unspecified, use.span);
    const Classified value = target->isPair() ? Classified{} : expander.classify(use[1]);
    // A procedure runs only once it is defined, so its own name never means an import.
    if (target->isPair() || value.isLambda())
      forgetHiddenImport(*variable);
    if (!target->isPair())
      return expander.expand(value.syntax);
    const Limits::Nesting nesting(expander.limits, use.span);
    return expander.lambda({expander.expandClause(use, target->cdr(), forms)}, use.span);
  });
  if (target->isPair() || use.operands.size() == 1 || use[1]->atom() != nullptr)
    body.noteInert();
  return variable;
}

} // namespace

Expression* Expander::expandBody(SyntaxSpan forms, Span span) {
  const Environment::Local scope(environment);
  return Body(*this).expandLocal(forms, span);
}

Body::Body(Expander& owner)
    : expander(owner), isTopLevel_(owner.environment.scope().isTopLevel()),
      target_(owner.environment.scope()) {}

Body::~Body() {
  if (isTopLevel_) {
    for (const Item& item : items_)
      if (item.variable != nullptr)
        expander.compileTime.withdraw(*item.variable);
    return;
  }
  // A syntax object may outlive the body, and must not lead to its variables.
  for (Rib* rib : ribs_)
    rib->bindings.clear();
  for (auto& [owner, key, value] : hiddenProperties_ | std::views::reverse)
    expander.compileTime.setProperty(owner, key, std::move(value));
}

Expression* Body::expandItem(const Item& item) {
  const Environment::Visit visit(expander.environment, item.scope);
  return item.thunk();
}

Expression* Body::copyItem(size_t index) {
  const Item item = items_[index];
  const Expander::Excursion excursion(expander, *item.scope.topLevel);
  const CompileTime::Phase copying(expander.compileTime, 1, true);
  Expression* value = expandItem(item);
  if (auto* lambda = std::get_if<Lambda>(&value->node))
    lambda->name = item.variable->name;
  return value;
}

Expression* Body::expandLocal(SyntaxSpan forms, Span span) {
  for (const Syntax* form : forms)
    scan(form);
  if (!endsWithExpression_)
    reject(forms.empty() ? span : forms.back()->span, "a body must end with an expression");

  RecursiveGroup group(expander.isInBuiltinLibrary());
  for (size_t i = 0; i < items_.size(); ++i)
    if (items_[i].variable != nullptr)
      group.declare(*items_[i].variable, i);
  for (const Item& item : std::span(items_).first(items_.size() - 1))
    group.addStep(item.variable, expandItem(item));
  return group.finish(expander.core, expandItem(items_.back()), span);
}

void Body::expandTopLevel(SyntaxSpan forms, Unit& unit, std::vector<TopLevelForm>& expanded) {
  unit_ = unit.topLevel.unit = &unit;
  bool isWhole = true;
  for (const Syntax* form : forms) {
    script_ = unit.topLevel.role == TopLevel::Role::OpenProgram ? 1 : 0;
    ++statement_;
    isWhole &= attempt(expander, [&] { scan(form); });
  }
  // With a definition missing, further errors would mislead.
  if (!isWhole)
    throw SyntaxError{.isFatal = true};

  auto& entries = unit.topLevel.entries;
  for (size_t i = changes_.size(); i-- > 0;)
    entries[changes_[i].identifier] = changes_[i].before;
  auto change = changes_.begin();
  for (size_t i = 0; i <= items_.size(); ++i) {
    for (; change != changes_.end() && change->item == i; ++change)
      entries[change->identifier] = change->after;
    if (i == 0 || !items_[i - 1].isInert)
      settleInertRun(i);
    if (i == items_.size())
      break;
    attempt(expander, [&] {
      offerItem(i);
      expanded.push_back(expandTopLevelItem(items_[i]));
    });
  }
  const TopLevel::Role role = unit.topLevel.role;
  if (role == TopLevel::Role::Library || role == TopLevel::Role::BuiltinLibrary)
    unit.topLevel.isFinished = true;
}

/// No code runs between these definitions, so none of them can see an everyday meaning of another.
void Body::settleInertRun(size_t first) {
  for (size_t i = first; i < items_.size() && items_[i].isInert; ++i)
    items_[i].variable->mayHideEverydayName = false;
}

TopLevelForm Body::expandTopLevelItem(const Item& item) {
  const TopLevel::Role role = unit_->topLevel.role;
  TopLevelForm form = {.variable = item.variable,
                       .value = expandItem(item),
                       .isBuiltin = role == TopLevel::Role::BuiltinLibrary,
                       .statement = item.statement,
                       .script = item.script};
  if (item.variable != nullptr) {
    noteInitialValue(*item.variable, *form.value);
    forgetHiddenImport(*item.variable);
    // A built-in library keeps its effects out of its definitions.
    form.isOptional =
        form.isBuiltin || (role == TopLevel::Role::Library && hasNoEffect(*form.value));
  }
  return form;
}

/// At the top level of a script, two forms that would be errors define, as they do in Chez Scheme:
/// a `let-syntax` that ends with a definition, and a `set!` of a new name.
Classified Body::asScriptMeansIt(Classified next) const {
  if (!definesEntries() || unit_->topLevel.role != TopLevel::Role::OpenProgram ||
      !next.syntax->isList() || next.syntax->length < 3)
    return next;
  if (next.form == Form::LetSyntax || next.form == Form::LetrecSyntax) {
    const Syntax* last = itemsOf(next.syntax).back();
    const Identifier* head = last->isPair() ? last->car()->identifier() : nullptr;
    if (head != nullptr && head->name.starts_with("define"))
      next.form =
          next.form == Form::LetSyntax ? Form::SplicingLetSyntax : Form::SplicingLetrecSyntax;
  } else if (next.form == Form::Set) {
    const Syntax* target = next.syntax->cdr()->car();
    if (target->identifier() != nullptr && !expander.environment.resolve(target))
      next.form = Form::Define;
  }
  return next;
}

void Body::scan(const Syntax* form) {
  SyntaxList pending = {form};
  while (!pending.empty()) {
    const Classified next = asScriptMeansIt(expander.classify(pending.back()));
    pending.pop_back();
    expander.limits.spend(Limits::kExpressionCost, next.syntax->span);
    const FormInfo* info = next.form ? &infoOf(*next.form) : nullptr;

    if (info != nullptr && info->splice != nullptr) {
      SyntaxList parts = info->splice(expander, Use(*next.form, next.syntax));
      expander.limits.spend(parts.size(), next.syntax->span);
      pending.insert(pending.end(), parts.rbegin(), parts.rend());
      // With nothing in it, such as a `cond-expand` that chooses no clause, it may end a body.
      if (parts.empty() && pending.empty() && !isTopLevel_ && !endsWithExpression_) {
        define(nullptr, [this, next] { return expander.expandSequence({}, next.syntax->span); });
        endsWithExpression_ = true;
      }
    } else if (info != nullptr && info->scan != nullptr && info->expand != nullptr) {
      const Limits::Nesting nesting(expander.limits, next.syntax->span);
      info->scan(*this, Use(*next.form, next.syntax));
    } else if (info != nullptr && info->scan != nullptr) {
      requireMutable(next.syntax->span);
      info->scan(*this, Use(*next.form, next.syntax));
      endsWithExpression_ = false;
    } else if (next.form == Form::SyntaxError) {
      // R7RS's form is reported at once. Only a call of Chez Scheme's procedure gets further.
      define(nullptr, [call = expander.expand(next.syntax)] { return call; });
      endsWithExpression_ = true;
    } else if (!scanDeclaration(next.syntax) && !scanLoad(next.syntax)) {
      define(nullptr, [this, next] { return expander.expand(next.syntax); });
      endsWithExpression_ = true;
    }
  }
}

void Body::define(Variable* variable, Thunk value) {
  Item item = {variable, std::move(value), expander.environment.scope(), statement_, script_};
  if (metaItems_ != nullptr)
    return metaItems_->push_back(std::move(item));
  items_.push_back(std::move(item));
  offerItem(items_.size() - 1);
}

void Body::offerItem(size_t index) {
  if (isTopLevel_ && items_[index].variable != nullptr && !expander.isInBuiltinLibrary())
    expander.compileTime.offer(*items_[index].variable, *this, index);
}

Scope Body::openRib() {
  const Scope scope = expander.environment.withRib(*expander.region);
  ribs_.push_back(scope.rib);
  return scope;
}

void Body::scanInRib(SyntaxSpan forms) {
  const Override target(target_, expander.environment.scope());
  for (const Syntax* form : forms)
    scan(form);
}

void Body::scanForCompileTime(const Syntax* form) {
  std::vector<Item> items;
  {
    const Override destination(metaItems_, &items);
    const CompileTime::Phase next(expander.compileTime, expander.compileTime.phase() + 1);
    scan(form);
  }
  for (const Item& item : items) {
    expander.compileTime.evaluate(form->car(), [&] {
      CoreArena& core = expander.core;
      Expression* effect = expandItem(item);
      if (item.variable != nullptr)
        effect = core.add(form->span, Assignment{item.variable, effect});
      return core.add(form->span, Let{{{nullptr, effect}}, expander.constant(Kind::False, {})});
    });
  }
}

void Body::import(const Syntax* name, Binding binding) {
  Identifier* identifier = name->identifier();
  if (!definesEntries()) {
    const Environment::Visit target(expander.environment, target_);
    expander.environment.rebind(identifier, binding);
    return;
  }
  const auto [entry, isNew] = unit_->topLevel.entries.try_emplace(identifier);
  if (isNew || entry->second.isEveryday)
    entry->second = ownEntry(identifier, binding);
  else
    changeMeaning(identifier, binding);
}

void Body::setProperty(Binding owner, Binding key, Kept value) {
  Kept earlier = expander.compileTime.setProperty(owner, key, std::move(value));
  hiddenProperties_.push_back({owner, key, std::move(earlier)});
}

void Body::requireMutable(Span span) const {
  if (isTopLevel_ && unit_->topLevel.role == TopLevel::Role::Immutable)
    reject(span, "nothing can be defined or imported in an environment from 'environment'");
}

/// Takes an `import` or a `define-library` that comes among the forms of a top level.
bool Body::scanDeclaration(const Syntax* form) {
  if (definesEntries() && isNeedlessRacketForm(form))
    return true;
  if (!Libraries::isDeclaration(form) || expander.environment.resolve(form->car()))
    return false;
  requireMutable(form->span);
  if (form->startsWith("import") && (!definesEntries() || importsModule(expander, form))) {
    importIntoBody(*this, form);
    endsWithExpression_ = false;
    return true;
  }
  if (!definesEntries())
    reject(form->span, inQuotes(describe(form->car())) + " is allowed only at the top level");
  try {
    expander.libraries.takeDeclaration(form, *unit_);
  } catch (SyntaxError& error) {
    error.isFatal = true;
    throw;
  }
  return true;
}

/// Takes the forms of a file in place of a `load` of it. They are a script.
bool Body::scanLoad(const Syntax* form) {
  const auto forms = definesEntries() && metaItems_ == nullptr ? expander.libraries.readLoaded(form)
                                                               : std::nullopt;
  if (!forms)
    return false;
  const uint32_t outer = std::exchange(script_, script_ != 0 ? script_ : statement_);
  for (const Syntax* loaded : *forms) {
    ++statement_;
    scan(loaded);
  }
  script_ = outer;
  ++statement_;
  return true;
}

Variable* Body::newGlobal(std::string_view name, Span span) {
  Variable* variable = expander.newGlobal(name, span, *target_.topLevel);
  variable->phase = phaseOfGlobals();
  return variable;
}

Variable* Body::hiddenVariable(std::string_view name, Span span) {
  if (!isTopLevel())
    return expander.newVariable(name, span);
  TopLevel& home = *target_.topLevel;
  Variable* variable = newGlobal(name, span);
  // Only its own form uses it. Reusing one saves a new global each time that form is evaluated.
  variable->serial = home.isOpen ? UINT32_MAX : ++home.lastSerial;
  return variable;
}

Variable* Body::declare(const Use& use, const Syntax* name) {
  if (!definesEntries()) {
    const Environment::Visit target(expander.environment, target_);
    if (!isTopLevel())
      return expander.bindVariable(use, name);
    Variable* variable = newGlobal(use.identifier(name)->name, name->span);
    variable->serial = ++target_.topLevel->lastSerial;
    expander.environment.bind(name, variable);
    return variable;
  }

  Identifier* identifier = use.identifier(name);
  TopLevel& home = unit_->topLevel;
  const auto found = home.entries.find(identifier);
  const bool isNew = found == home.entries.end();
  Variable* const* earlier = isNew ? nullptr : std::get_if<Variable*>(&found->second.binding);
  if (earlier != nullptr && !found->second.isImported) {
    expander.share(*earlier);
    (*earlier)->isAssigned = true;
    // The text of an earlier piece may be gone.
    if (home.role == TopLevel::Role::Interaction)
      (*earlier)->span = name->span;
    return *earlier;
  }

  if (!identifier->isAlias() && (isNew || found->second.isImported)) {
    Variable* variable = expander.defineGlobal(home, identifier, name->span);
    variable->phase = phaseOfGlobals();
    variable->mayHideEverydayName = isNew && home.importOnDemand;
    return variable;
  }
  Variable* variable = newGlobal(identifier->name, name->span);
  if (identifier->isAlias())
    variable->serial = ++home.lastSerial;
  import(name, variable);
  return variable;
}

void Body::declareKeyword(const Use& use, const Syntax* name, Binding binding) {
  use.identifier(name);
  if (definesEntries())
    return import(name, binding);
  const Environment::Visit target(expander.environment, target_);
  expander.environment.bind(name, binding);
}

TopLevel::Entry Body::ownEntry(Identifier* identifier, Binding binding) const {
  TopLevel& topLevel = unit_->topLevel;
  std::shared_ptr<Region> owner = expander.ownerFor(topLevel);
  if (owner == nullptr || !identifier->isAlias())
    return {.binding = binding, .owner = std::move(owner)};
  Region& regionOfAlias = *identifier->mark->region;
  regionOfAlias.keep(*owner);
  regionOfAlias.add(AliasEntry(topLevel, identifier));
  return {.binding = binding};
}

void Body::changeMeaning(Identifier* identifier, Binding binding) {
  const TopLevel::Entry after = ownEntry(identifier, binding);
  const TopLevel::Entry before = std::exchange(unit_->topLevel.entries[identifier], after);
  changes_.push_back({items_.size(), identifier, before, after});
}

void scanDefine(Body& body, const Use& use) {
  scanDefinition(body, use);
}

void scanDefineInline(Body& body, const Use& use) {
  scanDefinition(body, use)->isInline = body.isTopLevel();
}

/// `(define-syntax (name form) body ...)` has a procedure for its transformer.
void scanDefineSyntax(Body& body, const Use& use) {
  Expander& expander = body.expander;
  const Syntax* name = use[0]->isPair() ? use[0]->car() : use[0];
  use.identifier(name);
  const Syntax* transformer = use[1];
  if (use[0]->isPair())
    transformer = lambdaForm(expander, use[0]->cdr(), use.from(1), use.span);
  else if (use.operands.size() > 2)
    use.malformed(use[2]);
  body.declareKeyword(use, name, expander.compileTime.expandTransformer(name, transformer));
}

/// A hidden variable holds a tuple with one field for each of the others.
void scanDefineValues(Body& body, const Use& use) {
  Expander& expander = body.expander;
  const std::vector<Variable*> variables =
      Expander::parseFormals(use[0], [&](auto* name) { return body.declare(use, name); }).all();
  const Layout* layout = expander.core.tupleLayout(variables.size());
  Variable* tuple = body.hiddenVariable("values", use.span);

  body.define(tuple, [&expander, use, layout] {
    Expression* producer = expander.expand(use[1]);
    const Expander::Procedure procedure(expander);
    Formals formals = Expander::parseFormals(
        use[0], [&](auto* name) { return expander.bindVariable(use, name); });
    Expressions fields;
    for (Variable* parameter : formals.all())
      fields.push_back(expander.reference(parameter, use.span));
    Expression* packed = expander.core.add(use.span, Make{layout, std::move(fields)});
    Expression* consumer = expander.lambda({{std::move(formals), packed}}, use.span);
    return expander.core.add(use.span, Receive{producer, consumer});
  });
  for (size_t i = 0; i < variables.size(); ++i)
    body.define(variables[i], [&expander, span = use.span, layout, tuple, i] {
      return expander.core.add(span, Load{layout, i, expander.reference(tuple, span)});
    });
}

} // namespace ingot::scheme

#include "frontend/scheme/macros/compile_time.h"

#include "frontend/scheme/expand/body.h"
#include "frontend/scheme/macros/procedural_macro.h"
#include "frontend/scheme/macros/stage.h"
#include "frontend/scheme/macros/syntax_objects.h"
#include "frontend/scheme/macros/syntax_rules.h"
#include "frontend/scheme/macros/templates.h"

#include <utility>

namespace ingot::scheme {

CompileTime::CompileTime(Expander& expander) : expander_(expander) {}
CompileTime::~CompileTime() = default;

CompileTime::Phase::Phase(CompileTime& compileTime, uint32_t phase, bool isCopying)
    : compileTime_(compileTime), phase_(std::exchange(compileTime.phase_, phase)),
      isCopying_(std::exchange(compileTime.isCopying_, isCopying)) {}

CompileTime::Phase::~Phase() {
  compileTime_.phase_ = phase_;
  compileTime_.isCopying_ = isCopying_;
}

Stage& CompileTime::stage() {
  if (liveStage != nullptr && !isApart_)
    return *liveStage;
  if (!stageApart_)
    stageApart_ = std::make_unique<Stage>(expander_);
  return *stageApart_;
}

void CompileTime::importHelpers(Span user) {
  if (!hasHelpers_)
    expander_.libraries.importHelpers("expansion", user);
  hasHelpers_ = true;
}

Binding CompileTime::expandTransformer(const Syntax* keyword, const Syntax* transformer) {
  if (transformer->identifier() != nullptr) {
    const std::optional<Resolution> other = expander_.environment.resolve(transformer);
    if (other && !std::holds_alternative<Variable*>(other->binding))
      return expander_.share(other->binding);
  }
  const Classified classified = expander_.classify(transformer);
  if (classified.form == Form::SyntaxRules) {
    const RulesSyntax rules(Use(Form::SyntaxRules, classified.syntax));
    if (!rules.hasFender())
      return expander_.add(std::make_shared<RulesMacro>(expander_, rules));
  }

  const Message meaning = evaluate(keyword, [&] {
    Expression* value = expander_.expand(classified.syntax);
    return callSyntaxHelper(expander_, "classify-transformer", {value}, transformer->span);
  });
  const reader::Data& pair = *std::get<SharedData>(meaning);
  const std::string& sort = pair[pair[{0}].items.front()].text;
  const Kept& value = pair[pair[{0}].tail].kept;
  if (sort == "value")
    return expander_.add(std::make_shared<CompileTimeValue>(expander_, value));
  return expander_.add(std::make_shared<ProceduralMacro>(expander_, value, sort == "variable"));
}

Message CompileTime::evaluate(const Syntax* name, const std::function<Expression*()>& expand) {
  FrontendContext& context = expander_.context;
  if (context.evaluator == nullptr) {
    context.needsEvaluator = true;
    Limits::exceed(name->span, "this needs to run code, and there is no evaluator");
  }
  noteServant(expander_.environment.topLevel());
  importHelpers(name->span);
  stage().start({name->span, name});
  const size_t earlierErrors = context.diagnostics.errorCount();
  const Phase next(*this, phase_ + 1, isCopying_);
  Expression* expression = expand();
  copyWantedDefinitions();
  if (context.diagnostics.errorCount() > earlierErrors)
    throw SyntaxError{.isFatal = true};
  return stage().evaluate(expression, {name->span, name});
}

void CompileTime::copyWantedDefinitions() {
  const Phase copying(*this, 1, true);
  while (!wanted_.empty()) {
    const auto found = offers_.find(wanted_.back());
    wanted_.pop_back();
    if (found == offers_.end() || found->second.copiedItem == found->second.item)
      continue;
    found->second.copiedItem = found->second.item;
    const Offer offer = found->second;
    stage().agenda.add({.variable = offer.variable, .value = offer.body->copyItem(offer.item)},
                       Agenda::kAfterLibraries + offer.item);
  }
}

/// A copy that a transformer may already use gives way to the newer definition at once.
void CompileTime::offer(Variable& variable, Body& body, size_t item) {
  Offer& offer = offers_[&variable];
  offer = {&variable, &body, item, offer.copiedItem};
  const bool isAwaited = variable.serial == 0 && awaited_.erase(variable.name) > 0;
  if (!isAwaited && offer.copiedItem.value_or(item) == item)
    return;
  const Syntax* name =
      expander_.syntax.identifier(expander_.syntax.intern(variable.name), variable.span);
  evaluate(name, [&] {
    wanted_.push_back(&variable);
    return expander_.constant(Kind::False, name->span);
  });
}

Variable* CompileTime::await(const Syntax* name, TopLevel& home) {
  awaited_.insert(name->identifier()->name);
  return expander_.newGlobal(name->identifier()->name, name->span, home);
}

void CompileTime::noteUse(const Variable& variable, Span span) {
  if (variable.isGlobal ? phase_ >= variable.phase : phase_ == variable.phase) {
    if (phase_ > 0 && offers_.contains(&variable))
      wanted_.push_back(&variable);
    return;
  }
  reject(span, inQuotes(variable.name) + (variable.phase < phase_
                                              ? " has no value yet when this transformer runs"
                                              : " has a value only while macros are expanded"));
}

const Unit* CompileTime::libraryOf(const Variable& variable) {
  return variable.home->isFinished && variable.phase == 0 ? variable.home->unit : nullptr;
}

Kept CompileTime::Property::drop() const {
  const std::shared_ptr<Region> keeper = regionOfOwner.lock();
  return keeper != nullptr ? keeper->dropValue(value) : nullptr;
}

Kept CompileTime::propertyOf(Binding owner, Binding key) const {
  const auto found = properties_.find({owner, key});
  return found != properties_.end() && found->second.isAlive() ? found->second.value : nullptr;
}

Kept CompileTime::setProperty(Binding owner, Binding key, Kept value) {
  const auto earlier = properties_.extract({owner, key});
  const Kept earlierValue = earlier ? earlier.mapped().drop() : nullptr;
  if (value) {
    const auto regionFor = [this](Binding binding) {
      Region* own = regionOf(binding);
      return own != nullptr ? own->shared() : expander_.lastingRegion;
    };
    properties_[{owner, key}] = {regionFor(owner), regionFor(key),
                                 regionFor(owner)->keepValue(std::move(value))};
  }
  return earlier && earlier.mapped().isAlive() ? earlierValue : nullptr;
}

size_t CompileTime::forgetDeadProperties() {
  std::erase_if(properties_, [](const auto& entry) {
    const Property& property = entry.second;
    if (!property.isAlive())
      property.drop();
    return !property.isAlive();
  });
  return properties_.size();
}

SyntaxQuotation CompileTime::quote(const Syntax* syntax) {
  SyntaxQuotation quotation = {syntax, expander_.environment.scope(), expander_.region.get()};
  if (liveStage != nullptr)
    return quotation;
  if (phase_ == 0)
    quotation.description = describeAlone(syntax);
  return quotations_.emplace_back(quotation);
}

/// For `described-syntax`, in runtime/lib/ingot/expansion/objects.scm.
const Syntax* CompileTime::describeAlone(const Syntax* syntax) {
  SyntaxArena& arena = expander_.syntax;
  const auto numberOf = [&](std::variant<Binding, Mark*> thing) {
    return arena.number(numbers_.try_emplace(thing, std::ssize(numbers_)).first->second);
  };
  const Syntax* tag = arena.identifier(arena.intern("identifier"), {});
  return expander_.mapIdentifiers(syntax, {}, [&](const Syntax* name) {
    const std::optional<Resolution> found = expander_.environment.resolve(name);
    const SyntaxList parts = {tag, name, numberOf(name->identifier()->mark),
                              found ? numberOf(found->binding) : arena.boolean(false),
                              describePlace(expander_, name->span)};
    return arena.list(parts, {});
  });
}

std::vector<Binding> CompileTime::meaningsInTemplates() const {
  std::vector<Binding> bindings;
  for (const SyntaxQuotation& quotation : quotations_) {
    expander_.mapIdentifiers(quotation.syntax, {}, [&](const Syntax* name) {
      if (const std::optional<Resolution> found = Environment::resolve(name, quotation.scope))
        bindings.push_back(found->binding);
      return name;
    });
  }
  return bindings;
}

} // namespace ingot::scheme

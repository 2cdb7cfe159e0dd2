#include "frontend/scheme/expand/modules.h"

#include "frontend/scheme/libraries/import_sets.h"
#include "frontend/scheme/missing/other_systems.h"

#include <algorithm>

namespace ingot::scheme {
namespace {

/// What the name of a module means.
class Interface final : public Macro {
public:
  using Names = std::vector<std::pair<const Syntax*, Binding>>;

  Interface(const Expander& expander, const Identifier* definedAs, Names names)
      : Macro(expander), name(definedAs), exports(std::move(names)) {}

  std::vector<Binding> references() const override {
    const auto bindings = exports | std::views::values;
    return {bindings.begin(), bindings.end()};
  }

  const Identifier* name;
  Names exports;
};

const Interface* interfaceOf(const Expander& expander, const Syntax* name) {
  const auto found =
      name->identifier() != nullptr ? expander.environment.resolve(name) : std::nullopt;
  return found ? macroAs<Interface>(expander.share(found->binding)) : nullptr;
}

/// The name of a module or of a library, within any modifiers.
const Syntax* sourceOf(const Expander& expander, const Syntax* set) {
  while (startsAsModifier(set) &&
         (set->cdr()->car()->isPair() || interfaceOf(expander, set->cdr()->car()) != nullptr))
    set = set->cdr()->car();
  return set;
}

/// The same set, with the name of its module in a list, where that of a library would be.
const Syntax* asIfOfLibrary(Expander& expander, const Syntax* set) {
  const Limits::Nesting nesting(expander.limits, set->span);
  if (!set->isPair())
    return expander.syntax.list(std::array{set}, set->span);
  const std::array head = {set->car(), asIfOfLibrary(expander, set->cdr()->car())};
  return expander.syntax.list(head, set->span, set->cdr()->cdr());
}

Exports namesIn(Expander& expander, const Syntax* set) {
  const Interface* interface = interfaceOf(expander, sourceOf(expander, set));
  if (interface == nullptr)
    return expander.libraries.resolveImportSet(set, *expander.environment.topLevel().unit);
  Exports exports;
  for (const auto& [name, binding] : interface->exports)
    exports.emplace_back(expander.syntax.intern(name->identifier()->name), binding);
  return selectFrom(exports, asIfOfLibrary(expander, set), expander);
}

/// The identifier whose context the imported names get.
const Syntax* contextOfNames(const Syntax* source, const Syntax* keyword) {
  if (source->identifier() != nullptr)
    return source;
  return source->isPair() && source->car()->identifier() != nullptr ? source->car() : keyword;
}

Binding meaningOf(const Expander& expander, const Use& use, const Syntax* name) {
  use.identifier(name);
  const std::optional<Resolution> found = expander.environment.resolve(name);
  if (!found)
    reject(name->span, inQuotes(describe(name)) + " is not defined");
  return expander.share(found->binding);
}

/// A list exports its first name. The others are for its macro's sake, which needs no such help.
Interface::Names resolveExports(const Expander& expander, const Use& use, const Syntax* specs) {
  Interface::Names names;
  for (const Syntax* spec : use.list(specs)) {
    const Syntax* name = spec->isPair() ? spec->car() : spec;
    names.emplace_back(name, meaningOf(expander, use, name));
  }
  return names;
}

} // namespace

bool importsModule(const Expander& expander, const Syntax* form) {
  return std::ranges::any_of(itemsOf(form->cdr()), [&](const Syntax* set) {
    return interfaceOf(expander, sourceOf(expander, set)) != nullptr;
  });
}

void importIntoBody(Body& body, const Syntax* form) {
  Expander& expander = body.expander;
  for (const Syntax* set : itemsOf(form->cdr())) {
    const Interface* interface = interfaceOf(expander, set);
    if (interface != nullptr && interface->name == set->identifier()) {
      for (const auto& [name, binding] : interface->exports)
        body.import(name, binding);
      continue;
    }
    const Syntax* context = contextOfNames(sourceOf(expander, set), form->car());
    for (const auto& [name, binding] : namesIn(expander, set))
      body.import(expander.syntax.inContextOf(context, name->name), binding);
  }
}

void scanModule(Body& body, const Use& use) {
  Expander& expander = body.expander;
  const Limits::Nesting nesting(expander.limits, use.span);
  const Syntax* name = use[0]->identifier() != nullptr ? use[0] : nullptr;
  const SyntaxSpan parts = use.from(name != nullptr ? 1 : 0);
  if (parts.empty())
    use.malformed(name);

  Interface::Names exports;
  {
    const Environment::Visit within(expander.environment, body.openRib());
    body.scanInRib(parts.subspan(1));
    exports = resolveExports(expander, use, parts.front());
  }
  if (name != nullptr) {
    auto interface = std::make_shared<Interface>(expander, name->identifier(), std::move(exports));
    return body.declareKeyword(use, name, expander.add(std::move(interface)));
  }
  for (const auto& [exported, binding] : exports)
    body.import(exported, binding);
}

void scanAlias(Body& body, const Use& use) {
  body.declareKeyword(use, use[0], meaningOf(body.expander, use, use[1]));
}

/// A transformer can use what is defined above it, so forms that the program runs need not be run
/// for it too. Situations are matched by spelling.
SyntaxList spliceEvalWhen(Expander& expander, const Use& use) {
  if (!use[0]->isList())
    use.malformed(use[0]);
  const SyntaxList situations = itemsOf(use[0]);
  const auto isAtRunTime = [&](const Syntax* situation) {
    const std::string_view name = use.identifier(situation)->name;
    return name == "eval" || name == "load" || name == "revisit";
  };
  if (situations.empty())
    return {};
  if (std::ranges::any_of(situations, isAtRunTime))
    return {use.operands.begin() + 1, use.operands.end()};
  const SyntaxList head = {expander.keywordFor(Form::Meta, use.span),
                           expander.keywordFor(Form::Begin, use.span)};
  return {expander.syntax.list(head, use.span, expander.syntax.list(use.from(1), use.span))};
}

void scanMeta(Body& body, const Use& use) {
  const Limits::Nesting nesting(body.expander.limits, use.span);
  body.scanForCompileTime(body.expander.syntax.list(use.operands, use.span));
}

void scanDefineProperty(Body& body, const Use& use) {
  Expander& expander = body.expander;
  const Binding owner = meaningOf(expander, use, use[0]);
  const Binding key = meaningOf(expander, use, use[1]);
  const Message box = expander.compileTime.evaluate(use[0], [&] {
    return expander.callHelper("make-compile-time-value", {expander.expand(use[2])}, use.span);
  });
  body.setProperty(owner, key, std::get<Kept>(box));
}

Expression* referToChezProcedure(Expander& expander, std::string_view name, Span span) {
  SyntaxArena& syntax = expander.syntax;
  const std::array library = {syntax.identifier(syntax.intern("chezscheme"), span)};
  for (const auto& [exported, binding] : namesIn(expander, syntax.list(library, span)))
    if (exported->name == name && std::holds_alternative<Variable*>(binding))
      return expander.reference(std::get<Variable*>(binding), span);
  reject(span, "there is no built-in procedure " + inQuotes(name) + blameOtherSystem(name));
}

Expression* expandBuiltin(Expander& expander, const Use& use) {
  return referToChezProcedure(expander, use.identifier(use.operands.back())->name, use.span);
}

} // namespace ingot::scheme

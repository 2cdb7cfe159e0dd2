#include "frontend/scheme/macros/stage.h"

#include "frontend/scheme/expand/expander.h"
#include "frontend/scheme/macros/syntax_objects.h"

#include <deque>
#include <utility>

namespace ingot::scheme {

Stage::Stage(Expander& expander, Scheduler scheduler) : expander_(expander) {
  agenda.beforeRequiring = [this, schedule = std::move(scheduler)](const Variable& variable) {
    if (const Unit* library = CompileTime::libraryOf(variable))
      schedule(*library, agenda);
  };
}

Stage::Stage(Expander& expander)
    : Stage(expander, [this](const Unit& library, Agenda& /*agenda*/) {
        Units units;
        appendInOrder(library, scheduled_, units);
        for (const Unit* unit : units) {
          expander_.compileTime.noteServant(unit->topLevel);
          expander_.lastingRegion->keep(*unit->topLevel.region);
          for (const TopLevelForm& form : unit->forms)
            agenda.add(form);
        }
      }) {
  isApart_ = true;
}

void Stage::lower(ir::Module& module, const LiveData& live) {
  lowerPart(0, module, live);
  std::deque<Kept> libraries;
  while (!agenda.isIdle()) {
    const size_t part = agenda.firstDuePart();
    ir::Module library;
    lowerPart(part, library, {});
    const Kept& run = unloaded_.emplace_back(
        expander_.context.evaluator->load(library, expander_.context.sources));
    libraries.insert(part == TopLevelForm::kBuiltinPart ? libraries.begin() : libraries.end(), run);
  }
  if (libraries.empty())
    return;

  ir::Builder code(module, module.addFunction({.name = "libraries", .isLibrary = true}));
  for (const Kept& run : libraries)
    code.call(code.narrow(module.liveValue(*run), Kind::Function), {});
  code.ret(module.singleton(Kind::Unspecified));
  module.initializers.insert(module.initializers.begin(), code.function());
}

void Stage::lowerPart(size_t part, ir::Module& module, const LiveData& live) {
  const auto syntaxObjectOf = [this](const SyntaxQuotation& quotation) {
    auto context =
        std::make_shared<SyntaxContext>(expander_, quotation.region->shared(), quotation.scope);
    unloaded_.push_back(expander_.context.evaluator->keep(std::move(context)));
    return std::pair(*unloaded_.back(), handleOf(quotation.syntax));
  };
  // Any other global lasts for good.
  const auto keepGlobal = [this](const Variable& variable, std::string_view name) {
    const bool canBeFreed = !isApart_ && variable.home->role != TopLevel::Role::BuiltinLibrary;
    if (canBeFreed && !std::exchange(variable.isKept, true))
      variable.region->keepValue(expander_.context.evaluator->keepGlobal(name));
  };
  const PieceFacts facts = {.live = live,
                            .isApart = isApart_,
                            .syntaxObjectOf = syntaxObjectOf,
                            .noteGlobal = keepGlobal};
  ProgramLowering(module, expander_.context.diagnostics, agenda, &facts).lower(part);
}

Kept Stage::load(Expression* expression) {
  agenda.add({.value = expression, .isResult = true}, Agenda::kLast);
  ir::Module module;
  lower(module);
  Kept function = expander_.context.evaluator->load(module, expander_.context.sources);
  noteLoaded();
  return function;
}

Evaluator::Outcome Stage::attempt(const Kept& procedure, std::span<const Message> arguments) {
  const auto settings = isApart_ ? Evaluator::Settings::Restored : Evaluator::Settings::Shared;
  return expander_.context.evaluator->call(procedure, arguments, settings);
}

Kept Stage::loadHelper(std::string_view name, const Occasion& occasion) {
  Variable* variable = expander_.libraries.helper(name, occasion.span);
  const Evaluator::Outcome outcome = attempt(load(expander_.reference(variable, {})), {});
  if (const auto* mishap = std::get_if<Mishap>(&outcome))
    fail(*mishap, occasion);
  return std::get<Kept>(std::get<Message>(outcome));
}

void Stage::start(const Occasion& occasion) {
  if (recover_)
    return;
  runThunk_ = loadHelper("run-thunk", occasion);
  transform_ = loadHelper("transform", occasion);
  recover_ = loadHelper("recover-from-mishap", occasion);
}

Message Stage::evaluate(Expression* expression, const Occasion& occasion) {
  return call(runThunk_, std::array<Message, 1>{load(expression)}, occasion);
}

Message Stage::transform(const Kept& transformer, int64_t form,
                         std::shared_ptr<Correspondent> context, const Occasion& occasion) {
  return call(transform_, std::array<Message, 3>{transformer, form, std::move(context)}, occasion);
}

Message Stage::call(const Kept& procedure, std::span<const Message> arguments,
                    const Occasion& occasion) {
  Evaluator::Outcome outcome = attempt(procedure, arguments);
  if (const auto* mishap = std::get_if<Mishap>(&outcome)) {
    attempt(recover_, {});
    fail(*mishap, occasion);
  }
  return std::get<Message>(std::move(outcome));
}

/// A syntax violation says what it has to. Any other error is a fault of the macro, after which the
/// state of compile-time code cannot be trusted.
void Stage::fail(const Mishap& mishap, const Occasion& occasion) {
  constexpr std::string_view kViolation = "syntax violation: ";
  CompileTime& compileTime = expander_.compileTime;
  const std::optional<Span> blamed = std::exchange(compileTime.blamed, {});
  if (std::optional<SyntaxError> refusal = std::exchange(compileTime.refusal, {}))
    throw std::move(*refusal);

  SyntaxError error = {{.span = blamed.value_or(occasion.span)}};
  const std::string name = inQuotes(describe(occasion.keyword));
  error.isFatal = !mishap.message.starts_with(kViolation);
  error.diagnostic.message = error.isFatal ? "in the code of " + name + ": " + mishap.message
                                           : mishap.message.substr(kViolation.size());
  const Sources& sources = expander_.context.sources;
  if (const FileId file = sources.find(mishap.path))
    error.diagnostic.note(sources.spanAt(file, mishap.place), "the code of " + name + " was here");
  throw std::move(error);
}

} // namespace ingot::scheme

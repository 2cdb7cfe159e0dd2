#include "frontend/yon/inference.h"

#include "frontend/yon/builtins.h"

#include <utility>

namespace ingot::yon {
namespace {

/// A routine with more inputs or outputs is dynamic. That also ends the widening of one that takes
/// a further value at each level of its recursion.
constexpr uint32_t kMaxValues = 32;
/// How many terms may be inlined into a routine, or into one term of the top level.
constexpr size_t kInliningBudget = 2000;

const Known kData = {.form = Known::Form::Data};

struct State {
  KnownStack stack;
  /// Of the code so far.
  Effect effect;
};

State merge(const State& first, const State& second) {
  const Effect effect = first.effect.orElse(second.effect);
  if (first.effect.returns && second.effect.returns)
    return {meet(first.stack, second.stack), effect};
  return {(first.effect.returns ? first : second).stack, effect};
}

} // namespace

/// One pass through a body.
class Walker {
public:
  Walker(Inference& inference, const Body& body) : inference_(inference), body_(body) {}

  const State& state() const { return state_; }

  std::vector<Step> run() {
    inlined_ = {&body_};
    return walk(body_);
  }

private:
  using Form = Application::Form;

  std::vector<Step> walk(const Body& body) {
    std::vector<Step> steps;
    for (const Term& term : body.terms) {
      if (!state_.effect.returns)
        break;
      // The top level is cut into many functions.
      if (&body == &body_ && body.isTopLevel)
        budget_ = kInliningBudget;
      walk(steps.emplace_back(Step{.term = &term}));
    }
    return steps;
  }

  void walk(Step& step) {
    const auto& form = step.term->form;
    if (const auto* quotation = std::get_if<Quotation>(&form))
      push({.form = Known::Form::Quotation, .body = quotation->body});
    else if (const auto* definition = std::get_if<Definition>(&form))
      inference_.define(*definition->word, pop());
    else if (const auto* use = std::get_if<Use>(&form); !use)
      push(kData);
    else if (use->word->builtin)
      walkBuiltin(*use->word->builtin, step);
    else
      step.applications.push_back(runUserWord(*use->word));
  }

  // The stack.

  void push(Known value) {
    state_.stack.push(std::move(value));
    state_.effect = state_.effect.then({0, 1});
  }

  Known pop() {
    state_.effect = state_.effect.then({1, 0});
    return state_.stack.pop();
  }

  /// The deepest is first.
  std::vector<Known> pop(size_t count) {
    std::vector<Known> values(count);
    while (count > 0)
      values[--count] = pop();
    return values;
  }

  void useRealStack() { state_ = {{}, state_.effect.then(Effect::dynamic())}; }
  void stop() { state_.effect = state_.effect.then(Effect::never()); }

  // Running values.

  Application runUserWord(const Word& word) {
    if (word.body)
      return callByName(*word.body);
    const std::optional<Known> value = inference_.use(word, body_);
    if (!value) {
      stop();
      return {};
    }
    return value->form == Known::Form::Quotation ? callByName(*value->body) : runWord(*value);
  }

  Application runWord(const Known& value) {
    if (value.isFunc())
      return apply(value);
    if (value.form == Known::Form::Data) {
      push(value);
      return {.form = Form::Pushed};
    }
    useRealStack();
    return {.form = Form::AnyWord};
  }

  Application apply(const Known& func) {
    if (!state_.effect.returns)
      return {};
    switch (func.form) {
    case Known::Form::Quotation:
      return canInline(*func.body) ? inlineBody(*func.body) : call(*func.body);
    case Known::Form::Curried:
      push(func.parts[0]);
      return applyParts(Form::Curried, std::span(func.parts).last(1));
    case Known::Form::Composed:
      return applyParts(Form::Composed, func.parts);
    default:
      useRealStack();
      return {.form = Form::Unknown};
    }
  }

  Application applyParts(Form form, std::span<const Known> funcs) {
    Application application = {.form = form};
    for (const Known& func : funcs)
      application.parts.push_back(apply(func));
    return application;
  }

  /// A word is inlined only where that may make its effect static.
  Application callByName(const Body& body) {
    const bool isDynamic = !inference_.use(body, body_).effect.isStatic;
    return isDynamic && state_.stack.offersFunc() && canInline(body) ? inlineBody(body)
                                                                     : call(body);
  }

  /// Recursion is never inlined.
  bool canInline(const Body& body) const {
    return body.terms.size() < budget_ && !inlined_.contains(&body);
  }

  Application inlineBody(const Body& body) {
    budget_ -= body.terms.size() + 1;
    inlined_.insert(&body);
    Application application = {.form = Form::Inlined, .body = &body, .steps = walk(body)};
    inlined_.erase(&body);
    return application;
  }

  Application call(const Body& body) {
    const Routine& callee = inference_.use(body, body_);
    const Effect effect = callee.effect;
    const KnownStack before = state_.stack;
    if (!effect.isStatic)
      state_.stack = {};
    for (uint32_t i = 0; i < effect.inputs; ++i)
      state_.stack.pop();
    for (size_t depth = effect.isStatic ? effect.outputs : callee.results.size(); depth-- > 0;)
      state_.stack.push(before.substitute(callee.results.at(depth)));
    state_.effect = state_.effect.then(effect);
    return {.form = Form::Called, .body = &body};
  }

  // Built-in words.

  void walkBuiltin(const Builtin& builtin, Step& step) {
    const std::vector<Known> inputs = pop(builtin.inputs);
    const auto run = [&](size_t input) { step.applications.push_back(apply(inputs[input])); };
    const auto nothing = [] {};

    switch (builtin.action) {
    case Action::Operate:
    case Action::Define:
    case Action::ListVocabulary:
      break;
    case Action::UseWholeStack:
      useRealStack();
      break;
    case Action::Curry:
      return push(Known::combine(Known::Form::Curried, inputs[0], inputs[1]));
    case Action::Compose:
      return push(Known::combine(Known::Form::Composed, inputs[0], inputs[1]));
    case Action::Apply:
      return step.applications.push_back(runWord(inputs[0]));
    case Action::Call:
      return run(0);
    case Action::Keep:
      push(inputs[0]);
      [[fallthrough]];
    case Action::Dip:
      run(1);
      return push(inputs[0]);
    case Action::Bi:
      push(inputs[0]);
      run(1);
      push(inputs[0]);
      return run(2);
    case Action::If:
      return branch([&] { run(1); }, [&] { run(2); });
    case Action::When:
    case Action::Unless:
      return branch([&] { run(1); }, nothing);
    case Action::Times:
      return loop(step, nothing, [&] { run(1); });
    case Action::While:
      return loop(
          step,
          [&] {
            run(0);
            pop();
          },
          [&] { run(1); });
    case Action::Reduce:
      push(inputs[1]);
      [[fallthrough]];
    case Action::Each:
    case Action::Map:
    case Action::Filter:
      loop(step, nothing, [&] {
        push({});
        run(inputs.size() - 1);
        if (builtin.result != Result::None)
          pop();
      });
      break;
    }

    for (const char position : builtin.keeps)
      push(inputs[position - '0']);
    if (builtin.result == Result::Never)
      stop();
    else if (builtin.result != Result::None)
      push(builtin.result == Result::Data ? kData : Known());
  }

  void branch(auto first, auto second) {
    State other = state_;
    first();
    std::swap(state_, other);
    second();
    state_ = merge(state_, other);
  }

  /// Runs `test`, and then either leaves or runs `body` and starts again. What is known at the
  /// start must hold after a round too, or else the round is inferred again, knowing less.
  void loop(Step& step, auto test, auto body) {
    const Effect before = state_.effect;
    for (KnownStack start = state_.stack;;) {
      step.applications.clear();
      state_ = {start, {}};
      test();
      State exit = state_;
      body();

      const Effect round = state_.effect;
      KnownStack next = round.isBalanced() ? meet(start, state_.stack) : KnownStack();
      if (round.returns && next != start) {
        start = std::move(next);
        continue;
      }
      if (round.isBalanced())
        step.carried = round.inputs;
      const Effect rounds = step.carried ? Effect{round.inputs, round.inputs} : Effect::dynamic();
      state_ = {std::move(exit.stack), before.then(rounds).then(exit.effect)};
      return;
    }
  }

  Inference& inference_;
  const Body& body_;
  State state_ = {.stack = body_.isTopLevel ? KnownStack() : KnownStack::ofInputs()};
  size_t budget_ = kInliningBudget;
  /// The bodies that the walk is within.
  std::set<const Body*> inlined_;
};

const Routine& Inference::routineOf(const Body& body) {
  Summary& summary = summaries_[&body];
  Routine& routine = summary.routine;
  if (std::exchange(summary.isBeingInferred, true))
    return routine;

  while (std::exchange(summary.isStale, false)) {
    Walker walker(*this, body);
    routine.steps = walker.run();
    auto [results, effect] = merge({routine.results, routine.effect}, walker.state());
    if (std::max(effect.inputs, effect.outputs) > kMaxValues)
      effect = Effect::dynamic(effect.returns);
    if (effect != routine.effect || results != routine.results)
      invalidate(summary.users);
    routine.effect = effect;
    routine.results = std::move(results);
  }
  summary.isBeingInferred = false;
  return routine;
}

const Routine& Inference::use(const Body& callee, const Body& user) {
  const Routine& routine = routineOf(callee);
  summaries_[&callee].users.insert(&user);
  return routine;
}

const std::optional<Known>& Inference::use(const Word& variable, const Body& user) {
  variables_[&variable].users.insert(&user);
  return variables_[&variable].value;
}

void Inference::define(const Word& variable, const Known& value) {
  Variable& facts = variables_[&variable];
  const Known widened = facts.value ? meet(*facts.value, value) : value;
  if (std::exchange(facts.value, widened) != widened)
    invalidate(facts.users);
}

void Inference::invalidate(const std::set<const Body*>& users) {
  for (const Body* user : users) {
    if (Summary& summary = summaries_[user]; !std::exchange(summary.isStale, true))
      invalidate(summary.users);
  }
}

} // namespace ingot::yon

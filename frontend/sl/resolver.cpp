// The dialects differ in where a name is declared, and in what a second declaration means:
//
// - A block of SimpleLanguage declares, at its start, every name that it assigns directly. Each
//   declaration is a variable of its own.
// - NMSL declares a name at the end of its first assignment, and a call has one variable for each
//   name. A lambda has its own copy of every outer variable that it uses.
#include "frontend/sl/resolver.h"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace ingot::sl {
namespace {

using Head = Expression::Form;

void forEachOperand(Expression& expression, auto visit) {
  std::ranges::for_each(expression.operands, visit);
  for (Step& step : expression.steps)
    std::ranges::for_each(step.operands, visit);
}

class Resolver {
public:
  Resolver(Function& outermost, Dialect dialect, Diagnostics& diagnostics, const Names& persistent)
      : outermost_(outermost), dialect_(dialect), diagnostics_(diagnostics),
        persistent_(persistent) {}

  void resolveCall(Function& function) {
    calls_.push_back({.function = &function});
    resolveBody(function);
    calls_.pop_back();
  }

private:
  /// What decides whether a variable can start at its first assignment.
  struct Binding {
    Variable* variable = nullptr;
    /// The depth of the block that declares it, or 0 once it has been used.
    size_t freshInBlock = 0;
    bool isDefinedInLoop = false;
  };

  /// A function or a lambda that is being resolved.
  struct Call {
    Function* function;
    std::unordered_map<std::string_view, Binding> bindings;
    unsigned loopCount = 0;
    unsigned awaitCount = 0;
  };

  // Variables.

  bool isVisible(std::string_view name) const {
    return visible_.contains(name) || persistent_.contains(name);
  }

  Binding& addVariable(Call& call, std::string_view name) {
    std::deque<Variable>& variables = call.function->variables;
    variables.push_back({.name = name, .index = static_cast<uint32_t>(variables.size())});
    return call.bindings[name] = {&variables.back()};
  }

  /// Of a visible name, in one of the open calls.
  Binding& bindingOf(std::string_view name, size_t callIndex) {
    Call& call = calls_[callIndex];
    if (auto found = call.bindings.find(name); found != call.bindings.end())
      return use(found->second, call);

    Binding& binding = addVariable(call, name);
    if (callIndex == 0) {
      binding.variable->isPersistent = true;
      return binding;
    }
    const Binding& outer = bindingOf(name, callIndex - 1);
    if (outer.isDefinedInLoop) // The lambda must see what later iterations assign.
      outer.variable->definition = nullptr;
    binding.variable->original = outer.variable;
    return binding;
  }

  /// The rest of a block can run before the code in front of its `await` has.
  static Binding& use(Binding& binding, const Call& call) {
    if (call.awaitCount != 0)
      binding.variable->definition = nullptr;
    return binding;
  }

  Binding& bindingOf(std::string_view name) { return bindingOf(name, calls_.size() - 1); }

  void makeVisible(std::string_view name) {
    if (visible_.insert(name).second)
      blocks_.back().push_back(name);
  }

  void declare(std::string_view name) {
    if (isVisible(name))
      return;
    makeVisible(name);
    Call& call = calls_.back();
    if (dialect_ == Dialect::Nmsl && call.bindings.contains(name))
      call.bindings[name].variable->definition = nullptr;
    else
      addVariable(call, name).freshInBlock = blocks_.size();
    call.bindings[name].variable->isPersistent =
        outermost_.form == Function::Form::Prompt && blocks_.size() == 1;
  }

  void declareAssigned(Expression& expression) {
    if (expression.form == Head::Assignment)
      declare(expression.token.text);
    forEachOperand(expression, [this](Expression& operand) { declareAssigned(operand); });
  }

  void declareParameter(Parameter& parameter, const Function& function) {
    const std::string_view name = parameter.name.text;
    if (function.form == Function::Form::Await)
      declare(name);
    else if (!calls_.back().bindings.contains(name))
      addVariable(calls_.back(), name);
    makeVisible(name);

    Binding& binding = bindingOf(name);
    binding.freshInBlock = 0;
    binding.variable->assignmentCount += function.form == Function::Form::Await ? 1 : 0;
    parameter.variable = binding.variable;
  }

  // Statements.

  void resolveBody(Function& function) {
    for (const Function* await : function.awaits) {
      const Token& label = await->name;
      if (const Function* first = findLabel(function, label.text); first != await) {
        diagnostics_.error(label.span, "redefinition of the label " + std::string(label.text))
            .note(first->name.span, "first defined here");
      }
    }
    Function* const outer = std::exchange(innermost_, &function);
    blocks_.emplace_back();
    for (Parameter& parameter : function.parameters)
      declareParameter(parameter, function);
    finishBlock(function.body);
    innermost_ = outer;
  }

  static const Function* findLabel(const Function& holder, std::string_view label) {
    const auto found = std::ranges::find(holder.awaits, label,
                                         [](const Function* await) { return await->name.text; });
    return found != holder.awaits.end() ? *found : nullptr;
  }

  void resolve(Block& block) {
    blocks_.emplace_back();
    finishBlock(block);
  }

  /// Resolves the block that has just been opened, and closes it.
  void finishBlock(Block& block) {
    for (Statement& statement : block.statements) {
      if (dialect_ == Dialect::Simple && statement.value)
        declareAssigned(*statement.value);
    }
    for (Statement& statement : block.statements)
      resolve(statement);
    if (block.rest) {
      ++calls_.back().awaitCount;
      resolveBody(*block.rest);
      --calls_.back().awaitCount;
    }
    for (const std::string_view name : blocks_.back())
      visible_.erase(name);
    blocks_.pop_back();
  }

  void resolve(Statement& statement) {
    const unsigned loopCount = statement.form == Statement::Form::While ? 1 : 0;
    calls_.back().loopCount += loopCount;
    if (statement.value)
      resolve(*statement.value, statement.form == Statement::Form::Expression);
    resolve(statement.body);
    resolve(statement.otherwise);
    calls_.back().loopCount -= loopCount;
  }

  // Expressions.

  void resolve(Expression& expression, bool isStatement = false) {
    for (Expression& operand : expression.operands)
      resolve(operand);
    if (expression.form == Head::Name)
      resolveName(expression);
    else if (expression.form == Head::Assignment)
      resolveAssignment(expression, isStatement);
    else if (expression.form == Head::Label)
      resolveLabel(expression);
    else if (expression.form == Head::Lambda)
      resolveCall(*expression.lambda);

    for (Step& step : expression.steps) {
      innermost_->makesCalls |= step.form == Step::Form::Call;
      for (Expression& operand : step.operands)
        resolve(operand);
    }
  }

  void resolveName(Expression& name) {
    if (!isVisible(name.token.text)) {
      outermost_.mentions.push_back(&name);
      return;
    }
    Binding& binding = bindingOf(name.token.text);
    binding.freshInBlock = 0;
    name.variable = binding.variable;
  }

  void resolveAssignment(Expression& assignment, bool isStatement) {
    declare(assignment.token.text);
    Binding& binding = bindingOf(assignment.token.text);
    const bool isFirstUse = std::exchange(binding.freshInBlock, 0) == blocks_.size();
    if (isFirstUse && isStatement && calls_.back().awaitCount == 0) {
      binding.variable->definition = &assignment;
      binding.isDefinedInLoop = calls_.back().loopCount != 0;
    }
    ++binding.variable->assignmentCount;
    assignment.variable = binding.variable;
  }

  void resolveLabel(Expression& label) {
    label.function = findLabel(*innermost_, label.token.text);
    if (label.function == nullptr)
      diagnostics_.error(label.token.span, "unknown label " + std::string(label.token.text));
  }

  Function& outermost_;
  Dialect dialect_;
  Diagnostics& diagnostics_;
  const Names& persistent_;

  /// The function, lambda or `await` that the current code is directly in.
  Function* innermost_ = nullptr;
  std::deque<Call> calls_;
  /// For each open block, the names that it has made visible.
  std::vector<std::vector<std::string_view>> blocks_;
  std::unordered_set<std::string_view> visible_;
};

} // namespace

void resolve(Function& function, Dialect dialect, Diagnostics& diagnostics,
             const Names& persistent) {
  Resolver(function, dialect, diagnostics, persistent).resolveCall(function);
}

} // namespace ingot::sl

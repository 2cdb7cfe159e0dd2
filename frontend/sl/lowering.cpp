// Walks the syntax tree in the order of evaluation.
#include "frontend/sl/lowering.h"

#include "frontend/ir/list_literal.h"
#include "frontend/ir/primitive.h"
#include "frontend/sl/intrinsics.h"
#include "frontend/sl/variables.h"

#include <algorithm>
#include <utility>

namespace ingot::sl {
namespace {

using ir::Join;
using ir::Primitive;
using ir::ValueId;
using Arms = ir::Builder::Arms;
using Head = Expression::Form;
using Steps = std::span<const Step>;

/// Of `&&` or `||`: the arm on which the right operand runs, then the arm that skips it.
Arms continuingFirst(const Step& logical, Arms arms) {
  return logical.token.kind == TokenKind::And ? arms : Arms{arms.whenFalse, arms.whenTrue};
}

bool isLogical(const Expression& expression) {
  return !expression.steps.empty() && expression.steps.back().form == Step::Form::Logical;
}

class FunctionLowering {
public:
  FunctionLowering(Linker& linker, Homes& homes, const Function& function, ir::FunctionId id)
      : linker_(linker), module_(linker.module()), homes_(homes), function_(function),
        code_(linker, id), variables_(code_, homes) {}

  void run() {
    variables_.enter(function_);
    for (const Function* await : function_.awaits)
      labelMakers_[await] = makeLabelMaker(*await);
    lower(function_.body);
    if (!code_.isTerminated())
      variables_.leave(code_.null());
  }

private:
  struct Loop {
    ir::BlockId header;
    Join* end = nullptr;
  };

  ValueId makeClosure(ir::Builder& code, const Function& function) {
    const ir::FunctionId id = module_.addFunction(describe(function));
    const ValueId closure = code.closure(id);
    FunctionLowering(linker_, homes_, function, id).run();
    return closure;
  }

  /// Each use of a label is a new closure, but the IR makes a function's closures in one place.
  ValueId makeLabelMaker(const Function& await) {
    ir::Builder maker(module_, module_.addFunction({.name = std::string(await.name.text.substr(1)),
                                                    .isLibrary = true}));
    const ValueId closure = code_.closure(maker.function());
    maker.ret(makeClosure(maker, await));
    return closure;
  }

  // Statements.

  void lower(const Block& block) {
    const ir::Builder::Scope scope(code_);
    for (const Statement& statement : block.statements) {
      if (code_.isTerminated())
        return;
      code_.setLocation(statement.span);
      lower(statement);
    }
  }

  void lower(const Statement& statement) {
    switch (statement.form) {
    case Statement::Form::Expression:
      lower(*statement.value);
      return;
    case Statement::Form::If:
      return lowerIf(statement);
    case Statement::Form::While:
      return lowerWhile(statement);
    case Statement::Form::Return:
      return variables_.leave(statement.value ? lower(*statement.value) : code_.null());
    case Statement::Form::Break:
      return loop_.end->arrive();
    case Statement::Form::Continue:
      return code_.jump(loop_.header);
    }
  }

  void lowerIf(const Statement& statement) {
    Join end(code_, "end_if");
    const Arms arms = branchOn(*statement.value, statement.value->start);
    code_.moveTo(arms.whenTrue);
    lower(statement.body);
    end.arrive();
    code_.moveTo(arms.whenFalse);
    lower(statement.otherwise);
    end.arrive();
    end.finish();
  }

  void lowerWhile(const Statement& statement) {
    Join end(code_, "end_loop");
    const Loop outer = std::exchange(loop_, {code_.addBlock("loop"), &end});
    code_.jump(loop_.header);
    code_.moveTo(loop_.header);
    const Arms arms = branchOn(*statement.value, statement.value->start);
    code_.moveTo(arms.whenTrue);
    lower(statement.body);
    if (!code_.isTerminated())
      code_.jump(loop_.header);
    code_.moveTo(arms.whenFalse);
    end.arrive();
    end.finish();
    loop_ = outer;
  }

  // Conditions. They become branches, so that what a test has shown holds on its arms.

  /// If the value is no boolean, the error points to `blamed`.
  Arms branchOn(const Expression& condition, Span blamed) {
    if (isLogical(condition))
      blamed = condition.start;
    const Steps steps = condition.steps;
    const auto firstLogical = std::ranges::find(steps, Step::Form::Logical, &Step::form);
    Arms arms =
        condition.form == Head::Group && firstLogical == steps.begin()
            ? branchOn(condition.operands.front(), blamed)
            : code_.branchOnBoolean(lower(condition, {steps.begin(), firstLogical}), blamed);

    for (const Step& logical : Steps(firstLogical, steps.end())) {
      const auto [undecided, decided] = continuingFirst(logical, arms);
      code_.moveTo(undecided);
      const auto [stillUndecided, newlyDecided] =
          continuingFirst(logical, branchOn(logical.operands.front(), blamed));
      const ir::BlockId merged = code_.addBlock("decided");
      for (const ir::BlockId block : {decided, newlyDecided}) {
        code_.moveTo(block);
        code_.jump(merged);
      }
      arms = continuingFirst(logical, {stillUndecided, merged});
    }
    return arms;
  }

  // Expressions.

  ValueId lower(const Expression& expression) {
    if (!isLogical(expression))
      return lower(expression, expression.steps);
    Join truth(code_, "truth");
    const Arms arms = branchOn(expression, expression.start);
    code_.moveTo(arms.whenTrue);
    truth.arrive(module_.boolean(true));
    code_.moveTo(arms.whenFalse);
    truth.arrive(module_.boolean(false));
    return code_.narrow(truth.finish(), kBooleans);
  }

  /// The head, and some of the first steps.
  ValueId lower(const Expression& expression, Steps steps) {
    const bool callsGlobal = expression.namesGlobal() && expression.firstCall() != nullptr;
    ValueId value = callsGlobal ? callGlobal(expression) : lowerHead(expression);
    for (size_t i = callsGlobal ? 1 : 0; i < steps.size(); ++i) {
      const bool callsMethod = code_.isNmsl() && steps[i].form == Step::Form::Get &&
                               i + 1 < steps.size() && steps[i + 1].form == Step::Form::Call;
      if (callsMethod) {
        value = callMethod(value, steps[i], steps[i + 1]);
        ++i;
      } else {
        value = apply(steps[i], value, expression.start);
      }
    }
    return value;
  }

  ValueId lowerHead(const Expression& head) {
    code_.setLocation(head.token.span);
    switch (head.form) {
    case Head::Literal:
      return lowerLiteral(head);
    case Head::Name:
      return head.namesGlobal() ? globalValue(head.token.text) : variables_.read(*head.variable);
    case Head::Label:
      return code_.narrow(code_.call(labelMakers_.at(head.function), {}), Kind::Function);
    case Head::Assignment: {
      const ValueId value = lower(head.operands.front());
      variables_.write(*head.variable, value, &head);
      return value;
    }
    case Head::Not:
      return code_.negate(lower(head.operands.front()), head.token.span);
    case Head::Group:
      return lower(head.operands.front());
    case Head::List:
      return lowerList(head);
    case Head::Object:
      return lowerObject(head);
    case Head::Lambda:
      return makeClosure(code_, *head.lambda);
    }
    __builtin_unreachable();
  }

  ValueId lowerLiteral(const Expression& literal) {
    const Token& token = literal.token;
    switch (token.kind) {
    case TokenKind::Number:
      return linker_.number(code_, (literal.isNegative ? "-" : "") + std::string(token.text));
    case TokenKind::String:
      return module_.string(token.value);
    case TokenKind::Null:
      return code_.null();
    default:
      return module_.boolean(token.kind == TokenKind::True);
    }
  }

  ValueId lowerList(const Expression& literal) {
    ir::ListLiteral list(code_);
    for (const Expression& element : literal.operands)
      list.add(lower(element));
    return list.finish();
  }

  /// The object is made last, so that its fields are set before anything can see it.
  ValueId lowerObject(const Expression& literal) {
    std::vector<ValueId> parts;
    parts.reserve(literal.operands.size());
    for (const Expression& part : literal.operands)
      parts.push_back(lower(part));
    const ValueId object = linker_.newObject(code_, parts.size() / 2);
    for (size_t i = 0; i < parts.size(); i += 2)
      code_.set(object, parts[i], parts[i + 1]);
    return object;
  }

  /// Leaves the location at the step.
  std::vector<ValueId> operandsOf(const Step& step) {
    std::vector<ValueId> values;
    values.reserve(step.operands.size());
    for (const Expression& operand : step.operands)
      values.push_back(lower(operand));
    code_.setLocation(step.token.span);
    return values;
  }

  ValueId apply(const Step& step, ValueId value, Span start) {
    const std::vector<ValueId> operands = operandsOf(step);
    switch (step.form) {
    case Step::Form::Operator:
      return code_.binary(step.token.kind, value, operands[0], start);
    case Step::Form::Call:
      return code_.callValue(value, operands);
    case Step::Form::Get: {
      const ValueId found = code_.get(value, operands[0]);
      return code_.isNmsl() ? code_.callHelper("_bound", {found, value}) : found;
    }
    case Step::Form::Set:
      code_.set(value, operands[0], operands[1]);
      return operands[1];
    case Step::Form::Append:
      return code_.callHelper("_append", {value, operands[0]});
    case Step::Form::Insert:
      code_.callHelper("_insert", {value, operands[0], operands[1]});
      return operands[1];
    case Step::Form::Remove:
      return code_.callHelper("_remove", {value, operands[0]});
    case Step::Form::Slice:
      return code_.callHelper("_slice", {value, operands[0], operands[1]});
    case Step::Form::Logical: // These are left to `branchOn`.
      break;
    }
    __builtin_unreachable();
  }

  // Calls.

  /// A function that is called as soon as it is read needs no binding.
  ValueId callMethod(ValueId container, const Step& get, const Step& call) {
    const ValueId found = code_.get(container, operandsOf(get).front());
    const ValueId method = code_.callHelper("_unbound", {found});
    std::vector<ValueId> arguments = operandsOf(call);
    arguments.insert(arguments.begin(), container);
    return code_.callValue(method, arguments);
  }

  bool isHelper(std::string_view name) const {
    return function_.isLibrary && Library::namesHelper(name);
  }

  ValueId globalValue(std::string_view name) {
    return isHelper(name) ? linker_.closureOf(*linker_.library().helper(name))
                          : linker_.valueOf(code_, name);
  }

  /// The arguments come first, since they may redefine the function.
  ValueId callGlobal(const Expression& expression) {
    const std::string_view name = expression.token.text;
    std::vector<ValueId> arguments = operandsOf(*expression.firstCall());
    if (function_.isLibrary && Library::namesIntrinsic(name))
      return applyIntrinsic(code_, name, std::move(arguments));
    if (isHelper(name))
      return code_.call(globalValue(name), arguments);
    if (name == "new" && arguments.empty() && linker_.isFixedBuiltin(name))
      return linker_.newObject(code_, 0);

    const auto known = linker_.reach().texts.find(&expression);
    if (known == linker_.reach().texts.end())
      return code_.call(linker_.bodyOf(code_, name), arguments);
    if (linker_.isFixedBuiltin(name))
      return evaluate(known->second, arguments.back());

    Join result(code_, "evaluated");
    const ValueId body = linker_.bodyOf(code_, name);
    const ValueId builtin = linker_.closureOf(*linker_.library().builtin(name));
    const auto [intact, replaced] = code_.branch(code_.primitive(Primitive::Same, {body, builtin}));
    code_.moveTo(intact);
    result.arrive(evaluate(known->second, arguments.back()));
    code_.moveTo(replaced);
    result.arrive(code_.call(body, arguments));
    return result.finish();
  }

  /// Does what `eval` or `defineFunction` would with this text.
  ValueId evaluate(const KnownText& known, ValueId text) {
    if (!known.error.empty())
      return code_.callHelper("_rejectText", {module_.string(known.error)});
    const ValueId result = code_.evaluate(known.script, known.runsMain);
    return known.runsMain ? result : text;
  }

  Linker& linker_;
  ir::Module& module_;
  Homes& homes_;
  const Function& function_;
  Operations code_;
  Variables variables_;
  Loop loop_;
  std::unordered_map<const Function*, ValueId> labelMakers_;
};

} // namespace

void lower(Linker& linker, const std::function<ValueId(Operations&)>& start) {
  ir::Module& module = linker.module();
  module.messages = {.stackOverflow = "Resource exhausted: Stack overflow",
                     .outOfMemory = "Resource exhausted: Out of memory"};
  Operations code(linker, module.addFunction({.name = "<start>", .isLibrary = true}));
  module.initializers.push_back(code.function());
  code.ret(start(code));

  while (const Function* function = linker.takePending()) {
    Homes homes;
    FunctionLowering(linker, homes, *function, linker.functionOf(*function)).run();
  }
  linker.finish();
}

} // namespace ingot::sl

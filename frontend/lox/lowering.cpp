// Walks the syntax tree in the order of evaluation. A local is the SSA value of its initializer,
// or a cell if the resolver asks for one, and an inner function simply uses that value.
#include "frontend/lox/lowering.h"

#include "frontend/ir/primitive.h"
#include "frontend/lox/natives.h"
#include "frontend/lox/operations.h"

#include <algorithm>
#include <cstdlib>

namespace ingot::lox {
namespace {

using ir::BlockId;
using ir::FunctionId;
using ir::Primitive;
using ir::ValueId;
using Arms = ir::Builder::Arms;

/// Where a variable is kept. A local has no home until its declaration has been lowered.
struct Home {
  ir::GlobalId global;
  /// The local itself, or its cell.
  ValueId value;
};

/// What the functions of a program share.
struct Environment {
  ir::Module& module;
  const Table<Variable>& variables;
  SideTable<VariableId, Home> homes;
};

Arms inverted(Arms arms) {
  return {arms.whenFalse, arms.whenTrue};
}

/// Of an `and` or `or`: the arm on which the right operand runs, then the arm that skips it.
Arms continuingFirst(const Logical& logical, Arms arms) {
  return logical.operation.kind == TokenKind::And ? arms : inverted(arms);
}

ir::Function describe(const FunctionDeclaration& declaration) {
  std::string name(declaration.name.token.text);
  return {.name = name,
          .printedForm = "<fn " + name + ">",
          .span = declaration.name.token.span,
          .arity = {.required = static_cast<uint32_t>(declaration.parameters.size())},
          .hasIdentity = true};
}

class FunctionLowering {
public:
  FunctionLowering(Environment& environment, FunctionId function)
      : environment_(environment), module_(environment.module), code_(module_, function),
        defaultResult_(code_.nil()) {}

  void lowerBody(std::span<const Statement> body) {
    lower(body);
    if (!code_.isTerminated())
      code_.ret(defaultResult_);
  }

private:
  void lowerFunction(const FunctionDeclaration& declaration) {
    ir::ValueList all = module_.parametersOf(code_.function());
    std::span<const ValueId> parameters = std::span(all).last(declaration.parameters.size());
    for (size_t i = 0; i < parameters.size(); ++i)
      define(declaration.parameters[i], parameters[i]);
    lowerBody(declaration.body);
  }

  void lowerMethod(const FunctionDeclaration& declaration, VariableId thisVariable) {
    ValueId parameter = code_.name(module_.parametersOf(code_.function()).front(), "this");
    ValueId receiver = code_.name(code_.narrow(parameter, Kind::Instance), "this");
    homeOf(thisVariable).value = receiver;
    code_.declare("this", receiver);
    if (declaration.name.token.text == kInitializerName)
      defaultResult_ = receiver;
    lowerFunction(declaration);
  }

  // Variables.

  const Variable& variableOf(const Name& name) { return environment_.variables[name.variable]; }
  Home& homeOf(VariableId variable) { return environment_.homes[variable]; }

  /// Lets closures capture a variable before `define` gives it its value.
  void declare(const Name& name) {
    if (variableOf(name).needsCell)
      settle(name, code_.makeCell(name.token.text, code_.nil()));
  }

  void settle(const Name& name, ValueId valueOrCell) {
    homeOf(name.variable).value = valueOrCell;
    code_.declare(name.token.text, valueOrCell);
  }

  void define(const Name& name, ValueId value) {
    code_.name(value, name.token.text);
    Home& home = homeOf(name.variable);
    if (home.global)
      code_.setGlobal(home.global, value);
    else if (!variableOf(name).needsCell)
      settle(name, value);
    else if (home.value)
      code_.writeCell(home.value, value);
    else
      settle(name, code_.makeCell(name.token.text, value));
  }

  // Statements.

  void lower(std::span<const Statement> statements) {
    for (const Statement& statement : statements) {
      if (code_.isTerminated())
        return;
      lower(statement);
    }
  }

  void lower(const Statement& statement) {
    code_.setLocation(statement.span);
    std::visit([this](const auto& form) { this->lower(form); }, statement.form);
  }

  void lower(const Block& block) {
    const ir::Builder::Scope scope(code_);
    lower(block.statements);
  }

  void lower(const Print& print) {
    ValueId value = lower(print.value);
    code_.setLocation(print.keyword);
    code_.primitive(Primitive::PrintLine, {value});
  }

  void lower(const Return& statement) {
    code_.ret(statement.value ? lower(*statement.value) : defaultResult_);
  }

  void lower(const If& statement) {
    Join end(code_, "end_if");
    for (const If::Arm& arm : statement.arms) {
      Arms arms = branchOn(arm.condition);
      code_.moveTo(arms.whenTrue);
      lower(*arm.body);
      end.arrive();
      code_.moveTo(arms.whenFalse);
    }
    if (statement.otherwise)
      lower(*statement.otherwise);
    end.arrive();
    end.finish();
  }

  void lower(const Loop& loop) {
    BlockId header = code_.addBlock("loop");
    code_.jump(header);
    code_.moveTo(header);
    Arms arms = loop.condition ? branchOn(*loop.condition) : code_.branch(module_.boolean(true));
    module_[arms.whenTrue].name = module_.nameOf("body");
    module_[arms.whenFalse].name = module_.nameOf("end_loop");

    code_.moveTo(arms.whenTrue);
    lower(*loop.body);
    if (!code_.isTerminated()) {
      if (loop.increment)
        lower(*loop.increment);
      code_.jump(header);
    }
    code_.moveTo(arms.whenFalse);
  }

  void lower(const VariableDeclaration& declaration) {
    define(declaration.name,
           declaration.initializer ? lower(*declaration.initializer) : code_.nil());
  }

  void lower(const FunctionDeclaration& declaration) {
    FunctionId function = module_.addFunction(describe(declaration));
    declare(declaration.name);
    define(declaration.name, code_.closure(function));
    FunctionLowering(environment_, function).lowerFunction(declaration);
  }

  void lower(const ClassDeclaration& declaration) {
    ValueId superclass = module_.absent();
    if (declaration.superclass) {
      superclass =
          code_.expect(lower(*declaration.superclass), Kind::Class, "Superclass must be a class.");
      homeOf(declaration.superVariable).value = superclass;
    }
    code_.setLocation(declaration.name.token.span);
    declare(declaration.name);

    std::string name(declaration.name.token.text);
    std::vector<ValueId> methods;
    for (const FunctionDeclaration& method : declaration.methods) {
      ir::Function description = describe(method);
      methods.push_back(module_.symbol(description.name));
      description.name = name + '.' + description.name;
      description.kind = Kind::Method;
      ++description.arity.required;
      FunctionId function = module_.addFunction(std::move(description));
      methods.push_back(code_.closure(function));
      FunctionLowering(environment_, function).lowerMethod(method, declaration.thisVariable);
    }

    ValueId table = code_.make(module_.tupleLayout(methods.size()), methods);
    define(declaration.name,
           code_.primitive(Primitive::MakeClass,
                           {module_.string(name), module_.string(name + " instance"),
                            module_.symbol(std::string(kInitializerName)), superclass, table,
                            module_.fixnum(static_cast<int64_t>(declaration.fieldCount))}));
  }

  // Conditions. They become branches, so that what a test has shown holds on its arms.

  Arms branchOn(const Expression& condition) {
    auto isLogical = [](const Step& step) { return std::holds_alternative<Logical>(step); };
    auto firstLogical = std::ranges::find_if(condition.steps, isLogical);
    Arms arms = branchOn(condition.head, {condition.steps.begin(), firstLogical});

    for (const Step& step : std::span(firstLogical, condition.steps.end())) {
      const auto& logical = std::get<Logical>(step);
      auto [undecided, decided] = continuingFirst(logical, arms);
      code_.moveTo(undecided);
      auto [stillUndecided, newlyDecided] = continuingFirst(logical, branchOn(*logical.right));
      code_.moveTo(decided);
      BlockId merged = code_.addBlock(module_[decided].name);
      code_.jump(merged);
      code_.moveTo(newlyDecided);
      code_.jump(merged);
      arms = continuingFirst(logical, {stillUndecided, merged});
    }
    return arms;
  }

  Arms branchOn(const Head& head, std::span<const Step> steps) {
    if (steps.empty()) {
      if (const auto* grouping = std::get_if<Grouping>(&head))
        return branchOn(*grouping->inner);
      const auto* unary = std::get_if<Unary>(&head);
      if (unary && unary->operation.kind == TokenKind::Bang)
        return inverted(branchOn(*unary->operand));
    } else if (const auto* last = std::get_if<Binary>(&steps.back());
               last && last->operation.kind == TokenKind::BangEqual) {
      ValueId left = lower(head, steps.first(steps.size() - 1));
      ValueId right = lower(*last->right);
      return inverted(code_.branch(code_.binary(TokenKind::EqualEqual, left, right)));
    }
    return code_.branchOnTruth(lower(head, steps));
  }

  // Expressions.

  ValueId lower(const Expression& expression) { return lower(expression.head, expression.steps); }

  ValueId lower(const Head& head, std::span<const Step> steps) {
    ValueId value = std::visit([this](const auto& form) { return this->lower(form); }, head);
    for (const Step& step : steps)
      value =
          std::visit([this, value](const auto& form) { return this->apply(form, value); }, step);
    return value;
  }

  ValueId lower(const Literal& literal) {
    std::string text(literal.token.text);
    switch (literal.token.kind) {
    case TokenKind::Number:
      return module_.floating(std::strtod(text.c_str(), nullptr));
    case TokenKind::String:
      return module_.string(text.substr(1, text.size() - 2));
    case TokenKind::Nil:
      return code_.nil();
    default:
      return module_.boolean(literal.token.kind == TokenKind::True);
    }
  }

  ValueId lower(const Name& name) {
    Home home = homeOf(name.variable);
    code_.setLocation(name.token.span);
    if (home.global)
      return code_.readGlobal(home.global);
    return variableOf(name).needsCell ? code_.readCell(home.value) : home.value;
  }

  ValueId lower(const Assignment& assignment) {
    ValueId value = lower(*assignment.value);
    Home home = homeOf(assignment.target.variable);
    code_.setLocation(assignment.target.token.span);
    if (home.global) {
      code_.readGlobal(home.global);
      code_.setGlobal(home.global, value);
    } else if (home.value) { // Within the variable's own initializer, nothing could read it.
      code_.writeCell(home.value, value);
    }
    return value;
  }

  ValueId lower(const Grouping& grouping) { return lower(*grouping.inner); }

  ValueId lower(const Unary& unary) {
    ValueId operand = lower(*unary.operand);
    code_.setLocation(unary.operation.span);
    return code_.unary(unary.operation.kind, operand);
  }

  ValueId lower(const SuperAccess& access) {
    ValueId superclass = lower(access.superclass);
    ValueId receiver = lower(access.receiver);
    code_.setLocation(access.method.span);
    ValueId method = code_.findMethod(superclass, access.method.text);
    if (access.arguments)
      return code_.callMethod(method, receiver, lower(*access.arguments));
    return code_.primitive(Primitive::Bind, {method, receiver});
  }

  /// Leaves the location at the call.
  std::vector<ValueId> lower(const Arguments& arguments) {
    std::vector<ValueId> values;
    values.reserve(arguments.values.size());
    for (const Expression& argument : arguments.values)
      values.push_back(lower(argument));
    code_.setLocation(arguments.closingParen);
    return values;
  }

  ValueId apply(const Binary& binary, ValueId left) {
    ValueId right = lower(*binary.right);
    code_.setLocation(binary.operation.span);
    return code_.binary(binary.operation.kind, left, right);
  }

  ValueId apply(const Logical& logical, ValueId left) {
    Join result(code_, "end_" + std::string(logical.operation.text));
    auto [undecided, decided] = continuingFirst(logical, code_.branchOnTruth(left));
    code_.moveTo(decided);
    result.arrive(left);
    code_.moveTo(undecided);
    result.arrive(lower(*logical.right));
    return result.finish();
  }

  ValueId apply(const Call& call, ValueId callee) {
    return code_.callValue(callee, lower(call.arguments));
  }

  ValueId apply(const Get& get, ValueId object) {
    code_.setLocation(get.property.span);
    ValueId instance = code_.expect(object, Kind::Instance, "Only instances have properties.");
    ValueId member = code_.findMember(instance, get.property.text);
    if (get.arguments)
      return code_.callMember(member, instance, lower(*get.arguments));
    return code_.name(code_.primitive(Primitive::Bind, {member, instance}), get.property.text);
  }

  ValueId apply(const Set& set, ValueId object) {
    code_.setLocation(set.property.span);
    ValueId instance = code_.expect(object, Kind::Instance, "Only instances have fields.");
    ValueId value = lower(*set.value);
    code_.setLocation(set.property.span);
    code_.setMember(instance, set.property.text, value);
    return value;
  }

  Environment& environment_;
  ir::Module& module_;
  Operations code_;
  /// What a bare `return` gives.
  ValueId defaultResult_;
};

void addGlobals(Environment& environment) {
  ir::Module& module = environment.module;
  FunctionId prelude = module.addFunction({.name = "<natives>", .isLibrary = true});
  module.initializers.push_back(prelude);
  Operations code(module, prelude);

  for (VariableId id : environment.variables.ids()) {
    const Variable& variable = environment.variables[id];
    if (!variable.isGlobal)
      continue;
    ir::GlobalId global = module.globals.add({.name = std::string(variable.name)});
    environment.homes[id].global = global;
    if (variable.needsNative)
      code.setGlobal(global, code.closure(addNative(variable.name, module)));
  }
  code.ret(code.nil());
}

} // namespace

void lower(const Program& program, const Table<Variable>& variables, ir::Module& module) {
  module.messages = {.wrongArgumentCount = "Expected {expected} arguments but got {given}.",
                     .stackOverflow = "Stack overflow.",
                     .outOfMemory = "Out of memory."};
  Environment environment{module, variables, {}};
  addGlobals(environment);

  for (const Statement& statement : program) {
    FunctionId initializer = module.addFunction({.name = "<script>", .span = statement.span});
    module.initializers.push_back(initializer);
    FunctionLowering(environment, initializer).lowerBody({&statement, 1});
  }
}

} // namespace ingot::lox

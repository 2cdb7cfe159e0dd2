#include "frontend/lox/resolver.h"

#include "frontend/lox/loader.h"
#include "frontend/lox/natives.h"

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace ingot::lox {
namespace {

enum class Context : uint8_t { TopLevel, Function, Initializer };

/// A declaration of a local that is in scope.
struct Local {
  enum class State : uint8_t { InOwnInitializer, InOwnClass, Ready };

  VariableId variable;
  Span span;
  size_t scopeDepth;
  State state = State::Ready;
};

/// What happens to a global up to its first definition, in the order of the text.
struct Global {
  VariableId variable;
  std::optional<Span> definition;
  std::optional<Span> firstUse;
  size_t statementOfFirstUse = 0;
  /// The first use that is outside every function, and so cannot wait for the definition.
  std::optional<Span> prematureUse;
  /// Whether top-level code makes a call between the first use and the definition.
  bool mayBeReachedByCall = false;
};

struct EnclosingClass {
  bool hasSuperclass;
  std::unordered_set<std::string_view> fields;
};

class Resolver {
public:
  explicit Resolver(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  Table<Variable> run(Program& program) {
    for (Statement& statement : program) {
      ++statementNumber_;
      resolve(statement);
    }
    for (VariableId variable : variables_.ids()) {
      if (variables_[variable].isGlobal)
        finish(globals_.at(variables_[variable].name));
    }
    return std::move(variables_);
  }

private:
  // Scopes.

  void beginScope() { scopes_.emplace_back(); }

  void endScope() {
    for (std::string_view name : scopes_.back())
      locals_[name].pop_back();
    scopes_.pop_back();
  }

  Local* findLocal(std::string_view name) {
    std::vector<Local>& declarations = locals_[name];
    return declarations.empty() ? nullptr : &declarations.back();
  }

  VariableId addLocal(std::string_view name, Span span) {
    if (const Local* earlier = findLocal(name); earlier && earlier->scopeDepth == scopes_.size()) {
      diagnostics_.error(span, "Already a variable with this name in this scope.")
          .note(earlier->span, "It is declared here.");
    }
    VariableId variable = variables_.add({.name = name});
    locals_[name].push_back({variable, span, scopes_.size()});
    scopes_.back().push_back(name);
    return variable;
  }

  Global& globalNamed(std::string_view name) {
    Global& global = globals_[name];
    if (!global.variable)
      global.variable = variables_.add({.name = name, .isGlobal = true});
    return global;
  }

  void declare(Name& name, Local::State state) {
    if (scopes_.empty()) {
      name.variable = globalNamed(name.token.text).variable;
      return;
    }
    name.variable = addLocal(name.token.text, name.token.span);
    findLocal(name.token.text)->state = state;
  }

  void define(const Name& name) {
    if (!scopes_.empty()) {
      findLocal(name.token.text)->state = Local::State::Ready;
    } else if (Global& global = globalNamed(name.token.text); !global.definition) {
      global.definition = name.token.span;
      global.mayBeReachedByCall =
          global.firstUse && lastCallingStatement_ >= global.statementOfFirstUse;
    }
  }

  VariableId useGlobal(const Token& name) {
    Global& global = globalNamed(name.text);
    if (global.definition)
      return global.variable;
    if (!global.firstUse) {
      global.firstUse = name.span;
      global.statementOfFirstUse = statementNumber_;
    }
    if (context_ == Context::TopLevel && !global.prematureUse)
      global.prematureUse = name.span;
    return global.variable;
  }

  void finish(const Global& global) {
    if (!global.firstUse)
      return;
    Variable& variable = variables_[global.variable];
    std::string subject = "Variable '" + std::string(variable.name) + "'";
    if (isNative(variable.name)) {
      variable.needsNative = !global.definition || global.prematureUse || global.mayBeReachedByCall;
    } else if (!global.definition) {
      std::string message = subject + " is never defined.";
      if (variable.name == kLoadName)
        message += " To load a file, it needs a statement at the top level, and a literal path.";
      diagnostics_.warning(*global.firstUse, message);
    } else if (global.prematureUse) {
      diagnostics_.warning(*global.prematureUse, subject + " is used before its definition.")
          .note(*global.definition, "It is defined here.");
    }
  }

  // Containers of nodes.

  template <typename Node>
  void resolve(std::vector<Node>& nodes) {
    for (Node& node : nodes)
      resolve(node);
  }

  template <typename Node>
  void resolve(std::optional<Node>& node) {
    if (node)
      resolve(*node);
  }

  template <typename... Nodes>
  void resolve(std::variant<Nodes...>& variant) {
    std::visit([this](auto& node) { this->resolve(node); }, variant);
  }

  // Statements.

  void resolve(Statement& statement) { resolve(statement.form); }
  void resolve(Print& print) { resolve(print.value); }

  void resolve(Return& statement) {
    if (context_ == Context::TopLevel)
      diagnostics_.error(statement.keyword, "Can't return from top-level code.");
    if (context_ == Context::Initializer && statement.value)
      diagnostics_.error(statement.keyword, "Can't return a value from an initializer.");
    resolve(statement.value);
  }

  void resolve(Block& block) {
    beginScope();
    resolve(block.statements);
    endScope();
  }

  void resolve(If& statement) {
    for (If::Arm& arm : statement.arms) {
      resolve(arm.condition);
      resolve(*arm.body);
    }
    if (statement.otherwise)
      resolve(*statement.otherwise);
  }

  void resolve(Loop& loop) {
    resolve(loop.condition);
    resolve(loop.increment);
    resolve(*loop.body);
  }

  void resolve(VariableDeclaration& declaration) {
    declare(declaration.name, Local::State::InOwnInitializer);
    resolve(declaration.initializer);
    define(declaration.name);
  }

  void resolve(FunctionDeclaration& function) {
    declare(function.name, Local::State::Ready);
    define(function.name);
    resolveBody(function, Context::Function);
  }

  void resolveBody(FunctionDeclaration& function, Context context) {
    Context outer = std::exchange(context_, context);
    beginScope();
    for (Name& parameter : function.parameters)
      declare(parameter, Local::State::Ready);
    resolve(function.body);
    endScope();
    context_ = outer;
  }

  void resolve(ClassDeclaration& declaration) {
    const Token& name = declaration.name.token;
    declare(declaration.name, Local::State::InOwnClass);
    if (declaration.superclass && declaration.superclass->token.text == name.text)
      diagnostics_.error(declaration.superclass->token.span, "A class can't inherit from itself.");
    else
      resolve(declaration.superclass);

    classes_.push_back({.hasSuperclass = declaration.superclass.has_value()});
    beginScope();
    declaration.thisVariable = addLocal("this", name.span);
    declaration.superVariable = addLocal("super", name.span);
    for (FunctionDeclaration& method : declaration.methods) {
      bool isInitializer = method.name.token.text == kInitializerName;
      resolveBody(method, isInitializer ? Context::Initializer : Context::Function);
    }
    endScope();
    declaration.fieldCount = classes_.back().fields.size();
    classes_.pop_back();
    define(declaration.name);
  }

  // Expressions.

  void resolve(Expression& expression) {
    resolve(expression.head);
    resolve(expression.steps);

    const auto* name = std::get_if<Name>(&expression.head);
    const auto* set = expression.steps.empty() ? nullptr : std::get_if<Set>(&expression.steps[0]);
    if (name && set && name->token.kind == TokenKind::This && !classes_.empty())
      classes_.back().fields.insert(set->property.text);
  }

  void resolve(Literal&) {}
  void resolve(Grouping& grouping) { resolve(*grouping.inner); }
  void resolve(Unary& unary) { resolve(*unary.operand); }
  void resolve(Binary& binary) { resolve(*binary.right); }
  void resolve(Logical& logical) { resolve(*logical.right); }
  void resolve(Call& call) { resolve(call.arguments); }
  void resolve(Get& get) { resolve(get.arguments); }
  void resolve(Set& set) { resolve(*set.value); }

  void resolve(Arguments& arguments) {
    resolve(arguments.values);
    if (context_ == Context::TopLevel)
      lastCallingStatement_ = statementNumber_;
  }

  void resolve(Name& name) {
    if (const Local* local = findLocal(name.token.text)) {
      name.variable = local->variable;
      if (local->state == Local::State::InOwnInitializer)
        diagnostics_.error(name.token.span, "Can't read local variable in its own initializer.");
      if (local->state == Local::State::InOwnClass)
        variables_[name.variable].needsCell = true;
    } else if (name.token.kind == TokenKind::This) {
      diagnostics_.error(name.token.span, "Can't use 'this' outside of a class.");
    } else {
      name.variable = useGlobal(name.token);
    }
  }

  void resolve(Assignment& assignment) {
    resolve(*assignment.value);
    Name& target = assignment.target;
    if (const Local* local = findLocal(target.token.text)) {
      target.variable = local->variable;
      variables_[target.variable].needsCell = true;
    } else {
      target.variable = useGlobal(target.token);
    }
  }

  void resolve(SuperAccess& access) {
    Span keyword = access.superclass.token.span;
    if (classes_.empty()) {
      diagnostics_.error(keyword, "Can't use 'super' outside of a class.");
    } else if (!classes_.back().hasSuperclass) {
      diagnostics_.error(keyword, "Can't use 'super' in a class with no superclass.");
    } else {
      resolve(access.superclass);
      resolve(access.receiver);
    }
    resolve(access.arguments);
  }

  Diagnostics& diagnostics_;
  Table<Variable> variables_;
  std::unordered_map<std::string_view, Global> globals_;
  /// For each name, its declarations from the outermost to the innermost.
  std::unordered_map<std::string_view, std::vector<Local>> locals_;
  /// The names that each open scope declares.
  std::vector<std::vector<std::string_view>> scopes_;
  std::vector<EnclosingClass> classes_;
  Context context_ = Context::TopLevel;
  /// Top-level statements count from 1.
  size_t statementNumber_ = 0;
  size_t lastCallingStatement_ = 0;
};

} // namespace

Table<Variable> resolve(Program& program, Diagnostics& diagnostics) {
  return Resolver(diagnostics).run(program);
}

} // namespace ingot::lox

// The core language: what is left of a program once its macros and derived forms are expanded and
// its names resolved. Sequences, bindings and chains of tests are flat, so that only the nesting of
// the source makes a tree deep.
#pragma once

#include "frontend/ir/module.h"
#include "frontend/ir/primitive.h"
#include "frontend/scheme/syntax.h"

#include <optional>

namespace ingot::scheme {

struct Expression;
struct Lambda;
struct Layout;
struct RecordDefinition;
struct RecordProcedures;
struct RecursiveGroup;
using Expressions = std::vector<Expression*>;

/// The ellipses that follow a variable of a pattern.
struct Repeats {
  size_t depth;
  /// The outermost repeated pattern that holds it.
  const Syntax* outermost;
};

struct Variable {
  std::string_view name;
  Span span;
  /// The one that it is in.
  Region* region = nullptr;
  bool isGlobal = false;
  /// By `set!`, or by a second definition.
  bool isAssigned = false;
  /// Of a local: whether it can be read before it has a value.
  bool mayBeUnset = false;
  /// Of a local: whether a continuation may run its definition again, which then assigns it.
  bool mayBeDefinedAgain = false;
  /// Of a global: whether direct calls are replaced by the body of `lambda`.
  bool isInline = false;
  /// The procedure that it is bound to at first, if that is plain to see.
  const Lambda* lambda = nullptr;
  /// Of a local that is no parameter.
  Expression* initialValue = nullptr;
  uint32_t useCount = 0;
  /// How many of the uses call it, from the very procedure that binds it.
  uint32_t ownCallCount = 0;

  // Of a global, for linking it to code that is evaluated.
  const TopLevel* home = nullptr;
  /// Tells apart the globals of one home that have one name. It is 0 if the user can write that.
  uint32_t serial = 0;
  ir::Sharing sharing = ir::Sharing::None;
  /// In a session: whether its region keeps the evaluator's global yet.
  mutable bool isKept = false;
  /// Of one that stands for an unbound name: what to add to the message that says so.
  const std::string* advice = nullptr;
  /// Of a procedure that `define-record-type` made.
  const Layout* record = nullptr;

  bool namesRecordType = false;
  /// Of such a name, if its type is native.
  RecordDefinition* recordDefinition = nullptr;
  /// Of any variable that has the name of a record type, if all its fields are known.
  std::shared_ptr<const RecordProcedures> recordProcedures = nullptr;

  // The expander's notes.
  uint32_t lambdaDepth = 0;
  /// As in macros/compile_time.h.
  uint32_t phase = 0;
  /// Of a pattern variable.
  std::optional<Repeats> repeats;
  /// An import of the same name, which it stands for until its own definition is reached.
  Variable* hiddenImport = nullptr;
  /// Whether an everyday name may yet turn out to be that import.
  bool mayHideEverydayName = false;
  /// While its `letrec` or body is being expanded: that, and its place there.
  RecursiveGroup* group = nullptr;
  uint32_t position = 0;
  /// Whether it only holds an initial value of a `letrec` until all have been computed.
  bool isTemporary = false;

  /// Whether its cell is made, empty, before any step of its `letrec` or body.
  bool needsEarlyCell() const { return mayBeUnset || mayBeDefinedAgain; }
  bool needsCell() const { return isAssigned || needsEarlyCell(); }
  /// The same in each expansion of the same source, and different from that of any other global.
  std::string linkName() const;
};

/// The fields of a pair, a tuple or a record.
struct Layout {
  Kind kind = Kind::Record;
  std::string name;
  std::vector<std::string> fields;
  /// Different for each record type that is defined at a top level.
  uint32_t serial = 0;
  /// Its fields are the first of these.
  const Layout* parent = nullptr;
  /// Their objects pass a test for this one.
  std::vector<const Layout*> children = {};
  /// What writing a record calls each field, if it shows any: see frontend/reader/record_forms.h.
  std::vector<std::string> labels = {};
};

inline constexpr size_t kCarField = 0;
inline constexpr size_t kCdrField = 1;

/// The objects of a record's layout if there is one, or else the values of some kinds.
struct ValueSet {
  KindSet kinds;
  const Layout* layout = nullptr;
};

struct Singleton {
  Kind kind;
};

struct Quotation {
  const Syntax* datum;
};

/// Gives what `quoted-syntax` makes a syntax object of. In a piece, that is a pair of a handle and
/// a context. A program has no expander to ask, so there it is a pair of #f and the description.
struct SyntaxQuotation {
  const Syntax* syntax;
  Scope scope;
  Region* region;
  const Syntax* description = nullptr;
};

struct Reference {
  Variable* variable;
  /// A global to read instead while `variable` has no value.
  Variable* fallback = nullptr;
};

struct Assignment {
  Variable* variable;
  Expression* value;
};

/// Takes the first arm whose test passes. It serves `if`, `cond`, `case`, `and` and `or`.
struct Conditional {
  struct Arm {
    /// What it binds on every way to passing, the result can use.
    Expression* test;
    /// If null, the result is the value of the test.
    Expression* result = nullptr;
    /// Whether the test passes when it is false.
    bool isNegated = false;
    /// Holds the value of the test within `result`, if not null.
    Variable* variable = nullptr;
  };

  std::vector<Arm> arms;
  Expression* otherwise;
};

/// Runs its steps in order, then its body.
struct Let {
  struct Step {
    /// If null, the value is dropped.
    Variable* variable;
    Expression* value;
    /// Adjacent steps with this mark are lambdas that can all see each other.
    bool isRecursive = false;
  };

  std::vector<Step> steps;
  Expression* body;
};

struct Formals {
  std::vector<Variable*> required;
  /// These are absent when the call has no argument for them.
  std::vector<Variable*> optional;
  Variable* rest = nullptr;

  size_t fixedCount() const { return required.size() + optional.size(); }
  bool accepts(size_t count) const {
    return count >= required.size() && (count <= fixedCount() || rest != nullptr);
  }
  /// In order.
  std::vector<Variable*> all() const;
};

struct Clause {
  Formals formals;
  Expression* body = nullptr;
};

/// A call takes the first clause that accepts its arguments.
struct Lambda {
  std::vector<Clause> clauses;
  std::string_view name;
  /// As in ir::Function.
  bool isLibrary = false;
  bool prefersInlining = false;

  const Clause* clauseFor(size_t argumentCount) const;
};

struct Call {
  Expression* callee;
  Expressions arguments;
};

/// Calls the consumer with the values of the producer.
struct Receive {
  Expression* producer;
  Expression* consumer;
};

struct PrimitiveCall {
  ir::Primitive primitive;
  Expressions arguments;
};

struct TypeTest {
  Expression* subject;
  ValueSet set;
};

/// Gives its subject, or fails.
struct TypeCheck {
  Expression* subject;
  ValueSet set;
  std::string message;
};

struct Failure {
  std::string message;
  /// At most two.
  Expressions irritants;
};

struct Make {
  const Layout* layout;
  Expressions fields;
};

struct Load {
  const Layout* layout;
  size_t field;
  Expression* object;
};

struct Store {
  const Layout* layout;
  size_t field;
  Expression* object;
  Expression* value;
};

struct Expression {
  using Node = std::variant<Singleton, Quotation, SyntaxQuotation, Reference, Assignment,
                            Conditional, Let, Lambda, Call, Receive, PrimitiveCall, TypeTest,
                            TypeCheck, Failure, Make, Load, Store>;

  Span span;
  Node node;

  /// Null if it is of another sort.
  template <typename T>
  const T* as() const {
    return std::get_if<T>(&node);
  }
};

struct TopLevelForm {
  /// The global that it defines, if any.
  Variable* variable = nullptr;
  Expression* value = nullptr;
  bool isBuiltin = false;
  /// Whether it need run only if something that runs uses its variable.
  bool isOptional = false;
  /// Whether its value is that of the piece of evaluated code that it ends.
  bool isResult = false;
  /// The same for the forms that one form of the source has expanded to.
  uint32_t statement = 0;
  /// Which script it belongs to, or 0: see scripts.h.
  uint32_t script = 0;
  /// In a session, the forms of each part make a module, which is freed as a whole. Those of the
  /// piece itself are part 0, and the user's libraries are numbered in the order in which they run.
  size_t part = 0;

  static constexpr size_t kBuiltinPart = SIZE_MAX;
};

/// Makes expressions, variables and layouts, in whichever region is the current one.
class CoreArena {
public:
  explicit CoreArena(const std::shared_ptr<Region>& region) : region_(region) {}

  Expression* add(Span span, Expression::Node node);
  Variable* add(Variable variable);
  Layout* add(Layout layout) { return region_->add(std::move(layout)); }

  const Layout* pairLayout() const { return &pairLayout_; }
  const Layout* tupleLayout(size_t size);

private:
  const std::shared_ptr<Region>& region_;
  Layout pairLayout_ = {Kind::Pair, "pair", {"car", "cdr"}};
};

/// The procedure that a callee always is, if that is known.
const Lambda* knownLambda(const Expression& callee);

/// Notes that a variable starts with this value, which takes its name if it is a lambda.
void noteInitialValue(Variable& variable, Expression& value);

} // namespace ingot::scheme

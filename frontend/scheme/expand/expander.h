// Turns syntax into the core language. One Expander holds all that is known about a program: its
// libraries, bindings, macros and code. It reports through the context's diagnostics.
//
// This class resolves names and dispatches on forms. The forms themselves are free functions,
// listed in forms.def, which work through its public parts.
#pragma once

#include "frontend/ir/language.h"
#include "frontend/scheme/expand/environment.h"
#include "frontend/scheme/expand/expansion_limits.h"
#include "frontend/scheme/libraries/libraries.h"
#include "frontend/scheme/libraries/source_files.h"
#include "frontend/scheme/macros/compile_time.h"
#include "frontend/scheme/macros/macro.h"
#include "frontend/scheme/records/record_types.h"

#include <set>
#include <utility>

namespace ingot::scheme {

/// A form whose head is not a macro.
struct Classified {
  const Syntax* syntax;
  /// Of a special form.
  std::optional<Form> form;

  bool isLambda() const { return form == Form::Lambda || form == Form::CaseLambda; }
};

class Expander {
public:
  explicit Expander(FrontendContext& frontendContext);

  /// Fills `libraries`, which are of no use if an error was reported. `isOpen` is as in TopLevel.
  void expandProgram(FileId file, bool isOpen);

  // Everything below may throw a SyntaxError.

  /// Applies macros until the head of the form is not one.
  Classified classify(const Syntax* form);
  Expression* expand(const Syntax* form);
  Expressions expandEach(SyntaxSpan forms);
  /// With no forms, the value is unspecified.
  Expression* expandSequence(SyntaxSpan forms, Span span);
  /// The forms of a `lambda`: definitions and expressions, in a scope of their own.
  Expression* expandBody(SyntaxSpan forms, Span span);
  /// The parameters and the body of a procedure, in a scope of their own.
  Clause expandClause(const Use& use, const Syntax* formals, SyntaxSpan body);
  /// Keeps a macro as long as the current region.
  const Macro* add(std::shared_ptr<const Macro> macro);
  /// Makes the current region keep that of a binding.
  Binding share(Binding binding) const;
  /// For an entry of a top level, whose name and binding the current region keeps.
  std::shared_ptr<Region> ownerFor(const TopLevel& topLevel) const;
  /// For what may be freed before or after the current region. Only in a session is it another.
  std::shared_ptr<Region> newRegion() const;
  bool isSession() const { return compileTime.liveStage != nullptr; }
  Expression* expandAssignment(const Syntax* name, const Syntax* value, Span span);

  /// A copy with what `replace` gives for each identifier. Its lists have `span`, if that is in a
  /// file.
  const Syntax* mapIdentifiers(const Syntax* form, Span span,
                               const std::function<const Syntax*(const Syntax*)>& replace);

  /// An identifier that means this form in every scope.
  const Syntax* keywordFor(Form form, Span span);

  bool isInBuiltinLibrary() const;

  /// A variable that no identifier is bound to yet.
  Variable* newVariable(std::string_view name, Span span);
  Variable* newGlobal(std::string_view name, Span span, const TopLevel& home);
  /// Gives a symbol a new variable in a top level, in place of any meaning that it has.
  Variable* defineGlobal(TopLevel& home, Identifier* symbol, Span span);
  /// Gives a top level its own variable of an imported name. It stands for the import until it is
  /// first set.
  Variable* takeOverImport(TopLevel& importer, Identifier* identifier, Span span);
  /// Binds a new variable in the innermost scope.
  Variable* bindVariable(const Use& use, const Syntax* name);
  /// Reads a list of parameters, with `declare` to make a variable of each name. With
  /// `defaults`, an optional one may be `(name expression)`, which is added to that.
  static Formals parseFormals(const Syntax* formals,
                              const std::function<Variable*(const Syntax*)>& declare,
                              SyntaxList* defaults = nullptr);

  Expression* reference(Variable* variable, Span span);
  void noteCall(const Expression& callee) const;
  Expression* constant(Kind singleton, Span span) { return core.add(span, Singleton{singleton}); }
  /// Calls a procedure of the built-in libraries: see `Libraries::helper`.
  Expression* callHelper(std::string_view name, Expressions arguments, Span span);
  Expression* lambda(std::vector<Clause> clauses, Span span);

  /// Counts the expander as within a procedure, and in a new scope, while it lives.
  class Procedure {
  public:
    explicit Procedure(Expander& expander) : expander_(expander), scope_(expander.environment) {
      ++expander.lambdaDepth_;
    }
    Procedure(const Procedure&) = delete;
    Procedure& operator=(const Procedure&) = delete;
    ~Procedure() { --expander_.lambdaDepth_; }

  private:
    Expander& expander_;
    Environment::Local scope_;
  };

  /// Counts the expander as within code that a test may skip, while it lives.
  class Branch {
  public:
    explicit Branch(Expander& expander) : expander_(expander) { ++expander.branchDepth_; }
    Branch(const Branch&) = delete;
    Branch& operator=(const Branch&) = delete;
    ~Branch() { --expander_.branchDepth_; }

  private:
    Expander& expander_;
  };

  /// Expands in another top level while it lives, whatever the expander was in the middle of.
  class Excursion {
  public:
    Excursion(Expander& expander, TopLevel& topLevel);
    Excursion(const Excursion&) = delete;
    Excursion& operator=(const Excursion&) = delete;
    ~Excursion();

  private:
    Expander& expander_;
    Environment::Visit visit_;
    CompileTime::Phase phase_;
    uint32_t lambdaDepth_;
  };

  /// Makes another region the current one while it lives.
  class InRegion {
  public:
    InRegion(Expander& expander, std::shared_ptr<Region> other)
        : expander_(expander), previous_(std::exchange(expander.region, std::move(other))) {}
    InRegion(const InRegion&) = delete;
    InRegion& operator=(const InRegion&) = delete;
    ~InRegion() { expander_.region = std::move(previous_); }

  private:
    Expander& expander_;
    std::shared_ptr<Region> previous_;
  };

  /// Lives while a piece of evaluated code is expanded and lowered, in a region of its own. A macro
  /// that calls `eval` starts one within another.
  class Piece {
  public:
    explicit Piece(Expander& expander);
    Piece(const Piece&) = delete;
    Piece& operator=(const Piece&) = delete;
    ~Piece();

  private:
    Expander& expander_;
    InRegion region_;
    Limits limits_;
    bool isOutermost_;
  };

  /// Records an error. One with no message only says that errors have been reported already.
  void report(const SyntaxError& error);

  FrontendContext& context;
  /// It has the program and the built-in libraries.
  const std::shared_ptr<Region> lastingRegion = std::make_shared<Region>();
  /// Where new things go.
  std::shared_ptr<Region> region = lastingRegion;
  SyntaxArena syntax{region};
  CoreArena core{region};
  Environment environment;
  Limits limits;
  SourceFiles files;
  Libraries libraries;
  RecordTypes recordTypes{*this};
  CompileTime compileTime{*this};
  /// Whether a name that may yet be defined is to fail with advice, which takes time to find.
  bool advisesOnAwaited = false;
  bool isBetweenPieces = false;

private:
  /// Null unless the form is a use of one.
  const Macro* macroUsedBy(const Syntax* form, std::optional<Form>& special) const;
  Expression* expandIdentifier(const Syntax* name);
  Expression* expandCall(const Syntax* form);
  Expression* expandUnbound(const Syntax* name);
  /// The end of a message about an unbound name. It may be empty.
  std::string adviceOn(std::string_view name, bool triesSpellings);
  Variable* variableOf(const Resolution& resolution, const Syntax* name) const;
  /// The everyday variable that has the name of one of the program's own, or null.
  Variable* everydayVariable(const Variable& own, Span span);
  /// Null unless the name, which is unbound, belongs to an open top level.
  Variable* awaitDefinition(const Syntax* name);
  void noteUse(Variable& variable, Span span);

  uint32_t lambdaDepth_ = 0;
  uint32_t branchDepth_ = 0;
  /// Each is reported once for each top level and severity.
  std::set<std::tuple<const TopLevel*, std::string_view, bool>> unboundNames_;
  /// Where a program with no `import` refers to a standard variable, in case it later assigns it.
  std::unordered_map<Identifier*, std::vector<Reference*>> standardReferences_;
};

} // namespace ingot::scheme

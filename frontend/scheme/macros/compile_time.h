// The code that runs while a program is expanded: transformers, and what they need.
//
// Such code is one phase above the code around it, whose local variables it cannot use. It can use
// any global of a library. It can also use those that its own top level has defined above it. Their
// definitions are then expanded a second time, since the real expansion waits for all names to be
// known, and only those copies are run.
#pragma once

#include "frontend/ir/evaluator.h"
#include "frontend/scheme/core.h"
#include "frontend/scheme/expand/environment.h"

#include <functional>
#include <map>

namespace ingot::scheme {

class Body;
class Expander;
class Stage;
struct Unit;

/// Its methods throw a SyntaxError.
class CompileTime {
public:
  explicit CompileTime(Expander& expander);
  CompileTime(const CompileTime&) = delete;
  CompileTime& operator=(const CompileTime&) = delete;
  ~CompileTime();

  /// 0 in code that the program runs.
  uint32_t phase() const { return phase_; }
  /// Whether a definition is being expanded for the second time, when its faults are not reported.
  bool isCopying() const { return isCopying_; }

  /// Sets the phase while it lives.
  class Phase {
  public:
    Phase(CompileTime& compileTime, uint32_t phase, bool isCopying = false);
    Phase(const Phase&) = delete;
    Phase& operator=(const Phase&) = delete;
    ~Phase();

  private:
    CompileTime& compileTime_;
    uint32_t phase_;
    bool isCopying_;
  };

  /// What the right-hand side of a definition of `keyword` makes it mean.
  Binding expandTransformer(const Syntax* keyword, const Syntax* transformer);
  /// Runs what `expand` gives, in the next phase. Errors are reported at `name`.
  Message evaluate(const Syntax* name, const std::function<Expression*()>& expand);

  /// Makes the exports of (ingot expansion) helpers, unless that has been done.
  void importHelpers(Span user);
  /// The syntax, with the meaning that it has in the current scope.
  SyntaxQuotation quote(const Syntax* syntax);
  /// Those of the global names in all that has been quoted for the program.
  std::vector<Binding> meaningsInTemplates() const;

  // The definitions that compile-time code can use.

  /// Says that an item of a top level is the latest to define a variable.
  void offer(Variable& variable, Body& body, size_t item);
  void withdraw(const Variable& variable) { offers_.erase(&variable); }
  /// Stands for a name that a script has yet to define, and may define before the code runs.
  Variable* await(const Syntax* name, TopLevel& home);
  void noteUse(const Variable& variable, Span span);
  /// Whether any compile-time code has run.
  bool hasRun() const { return hasRun_; }
  void noteServant(const TopLevel& topLevel) { hasRun_ = topLevel.servesMacros = true; }
  /// Null unless it is a run-time variable of a library that is finished.
  static const Unit* libraryOf(const Variable& variable);

  /// Null if there is none.
  Kept propertyOf(Binding owner, Binding key) const;
  /// Gives the earlier value, and takes null to remove one.
  Kept setProperty(Binding owner, Binding key, Kept value);
  /// Those whose owners or keys have been freed. It counts the rest.
  size_t forgetDeadProperties();

  /// Where new compile-time code runs.
  Stage& stage();
  /// Null except in a session.
  Stage* liveStage = nullptr;

  /// While it lives, says whether the running program holds the code that is being expanded. The
  /// macros of such code must run as they did when it was compiled.
  class Apart {
  public:
    Apart(CompileTime& compileTime, bool isApart)
        : compileTime_(compileTime), wasApart_(compileTime.isApart_) {
      compileTime.isApart_ |= isApart;
    }
    Apart(const Apart&) = delete;
    Apart& operator=(const Apart&) = delete;
    ~Apart() { compileTime_.isApart_ = wasApart_; }

  private:
    CompileTime& compileTime_;
    bool wasApart_;
  };

  // What a syntax object has said of the error that is about to end a call.
  std::optional<SyntaxError> refusal;
  std::optional<Span> blamed;

private:
  struct Offer {
    Variable* variable;
    Body* body;
    size_t item;
    /// The one whose copy is on the stage, if any.
    std::optional<size_t> copiedItem;
  };

  struct Property {
    /// Once either is gone, another binding may have the same address.
    std::weak_ptr<Region> regionOfOwner;
    std::weak_ptr<Region> regionOfKey;
    /// The owner's region keeps it.
    Kept value;

    bool isAlive() const { return !regionOfOwner.expired() && !regionOfKey.expired(); }
    /// Null if the owner is gone.
    Kept drop() const;
  };

  void copyWantedDefinitions();
  const Syntax* describeAlone(const Syntax* syntax);

  Expander& expander_;
  uint32_t phase_ = 0;
  bool isCopying_ = false;
  bool isApart_ = false;
  bool hasHelpers_ = false;
  bool hasRun_ = false;
  std::unique_ptr<Stage> stageApart_;

  std::unordered_map<const Variable*, Offer> offers_;
  std::vector<const Variable*> wanted_;
  std::unordered_set<std::string_view> awaited_;
  std::map<std::pair<Binding, Binding>, Property> properties_;

  // Only of a program, since a session's pieces do not last.
  std::vector<SyntaxQuotation> quotations_;
  std::map<std::variant<Binding, Mark*>, int64_t> numbers_;
};

} // namespace ingot::scheme

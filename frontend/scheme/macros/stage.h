// One instance of the libraries in the evaluator, where code runs while the expander waits.
//
// A session's macros run among the program's own variables, on its live stage. All others run on a
// stage apart, which has its own copy of each library. A library is run there when compile-time
// code first refers to one of its variables (Ghuloum and Dybvig, "Implicit Phasing for R6RS
// Libraries").
#pragma once

#include "frontend/ir/evaluator.h"
#include "frontend/scheme/libraries/libraries.h"
#include "frontend/scheme/lower/lowering.h"

namespace ingot::scheme {

class Stage {
public:
  /// Adds the forms of a library, after those of its imports, unless that has been done.
  using Scheduler = std::function<void(const Unit& library, Agenda& agenda)>;

  /// A stage apart.
  explicit Stage(Expander& expander);
  /// The live stage.
  Stage(Expander& expander, Scheduler scheduler);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  /// Fills an empty module with the forms that are due. It starts with calls of those of libraries,
  /// which are loaded apart so that they keep nothing of the piece alive.
  void lower(ir::Module& module, const LiveData& live = {});
  /// Lets go of what such a module has referred to.
  void noteLoaded() { unloaded_.clear(); }

  /// Where errors are reported: a use of a keyword, or its definition.
  struct Occasion {
    Span span;
    const Syntax* keyword;
  };

  // These throw a SyntaxError.

  /// Comes before the rest, and before any form of the user's is made due.
  void start(const Occasion& occasion);
  Message evaluate(Expression* expression, const Occasion& occasion);
  /// Applies a transformer to the handle of a form, and gives that of the result.
  Message transform(const Kept& transformer, int64_t form, std::shared_ptr<Correspondent> context,
                    const Occasion& occasion);

  Agenda agenda;

private:
  void lowerPart(size_t part, ir::Module& module, const LiveData& live);
  Kept load(Expression* expression);
  Kept loadHelper(std::string_view name, const Occasion& occasion);
  Message call(const Kept& procedure, std::span<const Message> arguments, const Occasion& occasion);
  Evaluator::Outcome attempt(const Kept& procedure, std::span<const Message> arguments);
  [[noreturn]] void fail(const Mishap& mishap, const Occasion& occasion);

  Expander& expander_;
  bool isApart_ = false;
  std::unordered_set<const Unit*> scheduled_;
  // Procedures of (ingot expansion).
  Kept runThunk_;
  Kept transform_;
  Kept recover_;
  /// What the latest module refers to, which must last until that is loaded.
  std::vector<Kept> unloaded_;
};

} // namespace ingot::scheme

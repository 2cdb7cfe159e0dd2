// Stack-effect inference. It runs a body on what is known of the stack, which finds the body's
// effect and the funcs that its combinators are given:
//
//   : twice ( x q -- y ) dup dip call ;      dynamic, since q could do anything
//   : plus2 ( x -- y ) [1 +] twice ;         ( 1 -- 1 ), with `twice` and the quotation inlined
//
// No program is rejected. One whose effect depends on its data is only slower.
#pragma once

#include "frontend/yon/effect.h"
#include "frontend/yon/knowledge.h"

#include <map>
#include <optional>
#include <set>

namespace ingot::yon {

struct Step;

/// How one value is run at one place.
struct Application {
  enum class Form : uint8_t {
    Unknown,  ///< It has to be a func, and is called on the real stack.
    AnyWord,  ///< The same, but it may be data or nil too.
    Pushed,   ///< It is data.
    Called,   ///< It is the func of `body`, whose routine is called.
    Inlined,  ///< It is the func of `body`, and the steps take its place.
    Curried,  ///< The part applies the func within it.
    Composed, ///< The parts apply the two funcs within it.
    Never,    ///< Control cannot come this far.
  };

  Form form = Form::Never;
  const Body* body = nullptr;
  std::vector<Step> steps;
  std::vector<Application> parts;
};

/// A term, as it runs at one place.
struct Step {
  const Term* term;
  /// One for each func that a combinator takes, or one for a user's word.
  std::vector<Application> applications;
  /// Of a loop: how many values each round works on. Nothing if it needs the real stack.
  std::optional<uint32_t> carried;
};

/// A body as a function of its own.
struct Routine {
  Effect effect = Effect::never();
  /// The stack that it leaves, if it returns.
  KnownStack results;
  /// They stop at the first that cannot return.
  std::vector<Step> steps;
};

/// Routines and the values of `def` depend on each other in cycles. Each starts as never finishing,
/// and is widened until it agrees with what it uses.
class Inference {
public:
  /// The top level must be asked for first, since it gives the words from `def` their values.
  const Routine& routineOf(const Body& body);

private:
  friend class Walker;

  struct Summary {
    Routine routine;
    bool isStale = true;
    bool isBeingInferred = false;
    std::set<const Body*> users;
  };

  struct Variable {
    /// Nothing until its `def` has been reached.
    std::optional<Known> value;
    std::set<const Body*> users;
  };

  const Routine& use(const Body& callee, const Body& user);
  const std::optional<Known>& use(const Word& variable, const Body& user);
  void define(const Word& variable, const Known& value);
  void invalidate(const std::set<const Body*>& users);

  std::map<const Body*, Summary> summaries_;
  std::map<const Word*, Variable> variables_;
};

} // namespace ingot::yon

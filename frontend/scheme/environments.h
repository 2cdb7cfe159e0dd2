// The top levels in which a session evaluates code, and the running of the libraries that they
// import. Its methods throw a SyntaxError.
//
// An environment lasts while the program, or anything that it can still name, refers to it.
#pragma once

#include "frontend/scheme/expand/expander.h"
#include "frontend/scheme/lower/lowering.h"

namespace ingot::scheme {

class Environments {
public:
  /// How a running program names an environment: by the address of its unit, while it keeps that.
  using Index = int64_t;
  static constexpr Index kInteraction = 0;

  explicit Environments(Expander& expander) : expander_(expander) {}

  /// Joins the session to a program. It comes before all else, or never.
  void start(Manifest manifest);

  Unit& operator[](Index index);
  /// One that may serve for this datum in place of the interaction environment, or null: see
  /// libraries/stand_in.h. Nothing can be defined in it.
  Unit* standInFor(const reader::Data& data, Index index);
  /// The symbols that have a meaning in the interaction environment.
  std::vector<Identifier*> interactionNames();

  // The current region keeps what these give.

  /// An immutable one, from a list of import sets. The same list may give the same one.
  Unit& import(const reader::Data& sets);
  /// A mutable one that starts with the bindings of another.
  Unit& copy(Index index);

  /// Adds the forms of the libraries that a unit has imported, and that have not run.
  void schedule(Unit& unit, Agenda& agenda);
  /// The same for one library.
  void scheduleWithImports(const Unit& library, Agenda& agenda);
  /// Takes the place of `schedule` after an error, which may free the user's libraries. One that is
  /// left runs when its variables are first used.
  static void abandonImports(Unit& unit);

  /// Drops its notes on what has been freed, and counts the rest. All the code that has been
  /// expanded must have been loaded.
  size_t forgetDead();

private:
  /// Unless that has been done, or the manifest names none.
  void expandProgram();
  /// The current region keeps it.
  Unit& add(TopLevel::Role role);
  void scheduleLibrary(const Unit& library, Agenda& agenda);
  void bindAwaited(TopLevel& topLevel, Agenda& agenda);

  Expander& expander_;
  Manifest manifest_;
  bool isProgramDue_ = false;
  // Each is null until it is asked for.
  Unit* standIn_ = nullptr;
  Unit* interaction_ = nullptr;
  size_t addedCount_ = 0;
  size_t scheduledCount_ = 0;
  std::vector<std::weak_ptr<Unit>> open_;
  std::unordered_map<std::string, std::weak_ptr<Unit>> imported_;
};

} // namespace ingot::scheme

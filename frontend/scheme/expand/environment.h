// What identifiers mean at the point that the expander has reached.
//
// Expansion is depth first, so the open scopes form a stack. Each identifier keeps a stack of its
// own bindings, and the time to resolve one does not depend on how many scopes are open. A scope
// that opened before some place, and is still open, is around that place.
//
// A few scopes do not fit a stack, since macros that are defined within them are used after their
// end. Those are ribs, which are searched one by one.
#pragma once

#include "frontend/scheme/syntax.h"

#include <functional>
#include <optional>
#include <unordered_set>

namespace ingot::scheme {

struct Unit;

/// The names of a program or a library.
struct TopLevel {
  enum class Role : uint8_t {
    Program,
    OpenProgram, ///< One with no `import`, which sees the whole standard.
    Library,
    BuiltinLibrary,
    Interaction, ///< Where evaluated code may define, assign and import.
    Immutable,   ///< Where it may not.
  };
  struct Entry {
    Binding binding;
    bool isImported = false;
    /// Keeps the name and the binding alive. It is null if the top level's own region does, and for
    /// an alias, whose entry lasts only as the alias does.
    std::shared_ptr<Region> owner = nullptr;
    /// Whether it was imported on demand, and so gives way to any other meaning.
    bool isEveryday = false;
  };

  Role role = Role::Program;
  /// The one that it is in.
  Region* region = nullptr;
  std::unordered_map<Identifier*, Entry> entries;
  /// If set, it may have an entry for a symbol that has none yet. That can take a library's
  /// expansion.
  std::function<std::optional<Entry>(const Syntax* name)> importOnDemand;

  /// What it belongs to, once any of that has been expanded.
  Unit* unit = nullptr;

  /// Starts the link names of its globals.
  std::string name;
  uint32_t lastSerial = 0;
  /// Whether code that is evaluated later can define and assign its names. Then none is unbound
  /// until it is used, and nothing is known of any variable's value.
  bool isOpen = false;
  /// The names that were used in an open one before they had a meaning.
  std::unordered_set<std::string> awaited;

  /// Of a library: whether all of it has been expanded.
  bool isFinished = false;
  /// Whether compile-time code has run in it, or has used it.
  mutable bool servesMacros = false;

  /// Adds them to the weight of its region.
  void weighEntries() const;
};

/// The names of a `module`, or of a `let-syntax` whose forms are spliced into a body.
struct Rib {
  Rib* outer;
  Stamp stamp;
  std::unordered_map<Identifier*, Binding> bindings;
};

struct Resolution {
  Binding binding;
  /// The identifier that has the binding: the one asked about, or an original of it.
  Identifier* identifier;
  /// The top level that imports the binding, if that is how it got there.
  TopLevel* importer = nullptr;
  /// As in the importer's entry.
  bool isEveryday = false;
};

class Environment {
public:
  Scope scope() const { return scope_; }
  TopLevel& topLevel() const { return *scope_.topLevel; }

  /// `name` is an identifier, here and below.
  static std::optional<Resolution> resolve(const Syntax* name, Scope scope);
  /// In the current scope, and with what `fluid-let-syntax` has replaced.
  std::optional<Resolution> resolve(const Syntax* name) const;

  /// The top level in which the search for an unbound identifier ends.
  TopLevel& homeOf(const Syntax* name) const;

  /// Whether `syntax` is an identifier that means this form, or is unbound and has its name.
  bool isKeyword(const Syntax* syntax, Form form) const;
  /// Whether two identifiers, each in its scope, have one binding, or none and one name.
  static bool meansTheSame(const Syntax* name, Scope scope, const Syntax* other, Scope otherScope);

  /// Binds an identifier in the innermost scope. Throws a SyntaxError if that binds it already.
  void bind(const Syntax* name, Binding binding);
  /// Binds it regardless.
  void rebind(Identifier* identifier, Binding binding);

  /// A scope with a new rib, within the current one.
  Scope withRib(Region& region);

  /// The name in scope that is most like this one, if any is close.
  std::optional<std::string_view> nearestName(std::string_view name) const;

  /// Makes another scope the current one while it lives.
  class Visit {
  public:
    /// Its local scopes must be the innermost that are open, if anything is to be bound there.
    Visit(Environment& environment, Scope scope);
    /// The local scopes that are open cannot be seen from there.
    Visit(Environment& environment, TopLevel& topLevel);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { environment_.scope_ = previous_; }

  private:
    Environment& environment_;
    Scope previous_;
  };

  /// Keeps a new local scope open while it lives.
  class Local {
  public:
    explicit Local(Environment& environment);
    Local(const Local&) = delete;
    Local& operator=(const Local&) = delete;
    ~Local();

  private:
    Environment& environment_;
    Visit visit_;
    size_t firstBound_;
  };

  /// While it lives, whatever means one binding in the current top level means another.
  class Override {
  public:
    Override(Environment& environment, Binding original, Binding replacement);
    Override(const Override&) = delete;
    Override& operator=(const Override&) = delete;
    ~Override() { environment_.overrides_.pop_back(); }

  private:
    Environment& environment_;
  };

private:
  struct Replacement {
    const TopLevel* topLevel;
    Binding original;
    Binding replacement;
  };

  Scope newScope();
  /// Null unless the innermost scope is a rib.
  Rib* innermostRib() const;
  const Binding* findInInnermost(Identifier* identifier) const;

  Scope scope_;
  Stamp clock_ = 0;
  /// The identifiers that the open scopes bind, in order.
  std::vector<Identifier*> bound_;
  std::vector<Replacement> overrides_;
};

} // namespace ingot::scheme

// A sequence of definitions and expressions: the body of a lambda, a library or a program.
//
// It is expanded in two passes. The first applies just enough macros to find every definition, and
// binds its name. The second expands the values and the expressions, which can then see them all.
#pragma once

#include "frontend/scheme/expand/expander.h"

namespace ingot::scheme {

class Body {
public:
  /// Expands something in the second pass.
  using Thunk = std::function<Expression*()>;

  /// Defines names in the expander's innermost scope.
  explicit Body(Expander& owner);
  Body(const Body&) = delete;
  Body& operator=(const Body&) = delete;
  ~Body();

  Expression* expandLocal(SyntaxSpan forms, Span span);
  /// Adds to `expanded`. It reports an error in one form and goes on to the next.
  void expandTopLevel(SyntaxSpan forms, Unit& unit, std::vector<TopLevelForm>& expanded);
  void expandTopLevel(SyntaxSpan forms, Unit& unit) { expandTopLevel(forms, unit, unit.forms); }

  /// Expands the value of a top-level definition once more, for compile-time code.
  Expression* copyItem(size_t index);

  // For the forms that define.

  /// Whether its variables are globals, whose definitions run once.
  bool isTopLevel() const { return isTopLevel_ || metaItems_ != nullptr; }
  /// A variable that no name refers to.
  Variable* hiddenVariable(std::string_view name, Span span);
  Variable* declare(const Use& use, const Syntax* name);
  void declareKeyword(const Use& use, const Syntax* name, Binding binding);
  /// Every variable gets its value from one call of this.
  void define(Variable* variable, Thunk value);
  /// Says of the latest definition that it neither reads a variable nor calls anything.
  void noteInert() { (metaItems_ != nullptr ? *metaItems_ : items_).back().isInert = true; }

  // For the forms that hold others.

  /// Takes one more form, of the current scope.
  void scan(const Syntax* form);
  /// A scope with a new rib, which lasts as the body does.
  Scope openRib();
  /// Takes forms whose definitions go into the current scope, which is a rib.
  void scanInRib(SyntaxSpan forms);
  /// Takes a form whose definitions are for compile-time code, and runs them.
  void scanForCompileTime(const Syntax* form);
  /// Binds a name where definitions go, even if that binds it already.
  void import(const Syntax* name, Binding binding);
  /// It holds until the body ends, unless that is a top level.
  void setProperty(Binding owner, Binding key, Kept value);

  Expander& expander;

private:
  struct Item {
    /// Null for an expression.
    Variable* variable;
    Thunk thunk;
    Scope scope;
    /// As in TopLevelForm.
    uint32_t statement;
    uint32_t script;
    bool isInert = false;
  };

  struct Property {
    Binding owner;
    Binding key;
    Kept value;
  };

  /// A top-level name that changes its meaning from one item on.
  struct Change {
    size_t item;
    Identifier* identifier;
    TopLevel::Entry before;
    TopLevel::Entry after;
  };

  Expression* expandItem(const Item& item);
  void offerItem(size_t index);
  /// Whether definitions go into the entries of the top level, and not a local scope or a rib.
  bool definesEntries() const { return target_.isTopLevel(); }
  uint32_t phaseOfGlobals() const { return metaItems_ != nullptr ? 1 : 0; }
  Variable* newGlobal(std::string_view name, Span span);
  void requireMutable(Span span) const;
  Classified asScriptMeansIt(Classified next) const;
  bool scanDeclaration(const Syntax* form);
  bool scanLoad(const Syntax* form);
  void settleInertRun(size_t first);
  TopLevel::Entry ownEntry(Identifier* identifier, Binding binding) const;
  void changeMeaning(Identifier* identifier, Binding binding);
  TopLevelForm expandTopLevelItem(const Item& item);

  bool isTopLevel_;
  /// Where definitions go.
  Scope target_;
  Unit* unit_ = nullptr;
  std::vector<Item> items_;
  /// Where items go instead, within `meta`.
  std::vector<Item>* metaItems_ = nullptr;
  std::vector<Change> changes_;
  std::vector<Rib*> ribs_;
  /// The values that its own have replaced.
  std::vector<Property> hiddenProperties_;
  bool endsWithExpression_ = false;
  uint32_t statement_ = 0;
  uint32_t script_ = 0;
};

} // namespace ingot::scheme

// Lowers the core language to the IR.
#pragma once

#include "frontend/scheme/core.h"
#include "frontend/scheme/lower/literals.h"

#include <map>
#include <set>

namespace ingot::scheme {

/// The top-level forms that have yet to be lowered. An optional one falls due only when code that
/// is lowered asks for its global, so a program carries no more of a library than it can reach.
class Agenda {
public:
  /// Forms run in the order of their numbers.
  using Item = std::pair<size_t, TopLevelForm>;

  // For a form that must follow some that are added later.
  static constexpr size_t kAfterLibraries = SIZE_MAX / 2;
  static constexpr size_t kLast = SIZE_MAX;

  void add(const TopLevelForm& form) { add(form, count_++); }
  void add(const TopLevelForm& form, size_t number);
  void require(const Variable& variable);
  std::optional<Item> takeDue(size_t part);
  bool isIdle() const { return due_.empty(); }
  /// The least that has a form due. There must be one.
  size_t firstDuePart() const { return due_.begin()->first; }

  /// If set, it may add the forms that a variable needs.
  std::function<void(const Variable&)> beforeRequiring;

private:
  size_t count_ = 0;
  std::unordered_map<const Variable*, std::vector<Item>> definitions_;
  /// By part, and else in the order of their addition.
  std::multimap<size_t, Item> due_;
};

/// What the functions of a program, or of a piece of evaluated code, share.
class ProgramLowering {
public:
  /// `piece` is null for a whole program.
  ProgramLowering(ir::Module& target, Diagnostics& diagnostics, Agenda& agenda,
                  const PieceFacts* piece = nullptr)
      : module(target), literals(target, diagnostics, piece), diagnostics_(diagnostics),
        agenda_(agenda), piece_(piece), isApart_(piece != nullptr && piece->isApart) {}

  /// Makes an initializer of each form of the part that is or falls due.
  void lower(size_t part = 0);

  ir::GlobalId globalOf(const Variable& variable);
  ir::LayoutId layoutOf(const Layout& layout);
  ir::FieldId fieldOf(const Layout& layout, size_t index);
  ir::Type typeOf(const ValueSet& set);
  /// Compile-time code prints to stderr.
  ir::Primitive primitiveFor(ir::Primitive primitive) const;
  /// At most once for each place.
  void warn(Span span, std::string message);

  ir::Module& module;
  Literals literals;

private:
  void addFamily(const Layout& layout);
  void trimTests();
  void showFieldsIfAny();

  Diagnostics& diagnostics_;
  Agenda& agenda_;
  const PieceFacts* piece_;
  bool isApart_;
  std::unordered_map<const Variable*, ir::GlobalId> globals_;
  std::unordered_map<std::string, ir::GlobalId> linkedGlobals_;
  std::unordered_map<const Layout*, ir::LayoutId> layouts_;
  /// Of each layout that has children: its objects and theirs.
  std::unordered_map<const Layout*, ir::Type> families_;
  std::set<Span> warnedAbout_;
};

} // namespace ingot::scheme

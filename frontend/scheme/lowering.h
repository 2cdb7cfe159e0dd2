// Lowers the core language to the IR.
#pragma once

#include "frontend/scheme/core.h"
#include "frontend/scheme/literals.h"

#include <set>

namespace ingot::scheme {

/// What the functions of a program share.
class ProgramLowering {
public:
  ProgramLowering(ir::Module& target, Diagnostics& diagnostics)
      : module(target), literals(target), diagnostics_(diagnostics) {}

  /// Makes an initializer of each form. An optional form is lowered only when code that is lowered
  /// asks for its global, so a program carries no more of a library than it can reach.
  void lower(std::span<const TopLevelForm> forms);

  ir::GlobalId globalOf(const Variable& variable);
  ir::LayoutId layoutOf(const Layout& layout);
  ir::FieldId fieldOf(const Layout& layout, size_t index);
  ir::Type typeOf(const ValueSet& set);
  /// At most once for each place.
  void warn(Span span, std::string message);

  ir::Module& module;
  Literals literals;

private:
  Diagnostics& diagnostics_;
  std::unordered_map<const Variable*, ir::GlobalId> globals_;
  std::unordered_map<const Layout*, ir::LayoutId> layouts_;
  /// The optional forms that define each variable.
  std::unordered_map<const Variable*, std::vector<size_t>> definitions_;
  /// The forms to lower, in the order in which they were found to be needed.
  std::vector<size_t> needed_;
  std::set<Span> warnedAbout_;
};

} // namespace ingot::scheme

// Turns quoted syntax into the constants of a module.
#pragma once

#include "frontend/ir/builder.h"
#include "frontend/scheme/core.h"

#include <functional>
#include <optional>

namespace ingot::scheme {

/// What is known of a piece of evaluated code.
struct PieceFacts {
  const LiveData& live;
  /// Whether it is compile-time code that must leave the running program alone.
  bool isApart = false;
  /// The index of the live value of a context, and a handle: see macros/syntax_objects.h.
  std::function<std::pair<uint32_t, int64_t>(const SyntaxQuotation&)> syntaxObjectOf;
  /// Is told the name by which a variable is linked.
  std::function<void(const Variable&, std::string_view name)> noteGlobal;
};

/// The compiler does no arithmetic beyond fixnums and floats. Any other number is parsed once, by
/// an initializer that puts it in a global, or in the constant pair or vector that holds it. That
/// also makes each vector of raw numbers, and decodes each long string, which as a constant would
/// take four bytes for each character.
class Literals {
public:
  /// `piece` is null for a whole program.
  Literals(ir::Module& module, Diagnostics& diagnostics, const PieceFacts* piece)
      : module_(module), diagnostics_(diagnostics), piece_(piece) {}

  /// The same object each time for the same syntax.
  ir::ValueId valueOf(const Syntax* datum, ir::Builder& user);
  ir::ValueId valueOf(const SyntaxQuotation& quotation, ir::Builder& user);

  /// The initializer that must run before any other, if one is needed.
  ir::FunctionId finish();

private:
  /// None for an atom that is made at the start. A pair or a vector is left in `unfilled_`.
  ir::ValueId constantOf(const Syntax* datum);
  ir::ValueId constantOf(const reader::Datum& atom);
  void fill(const Syntax* container);
  ir::ValueId liveValueOf(const Syntax* datum);
  ir::ValueId keptValueOf(const Syntax* datum);
  ir::ValueId makeAtStart(const reader::Datum& atom);
  ir::Builder& initializer();

  ir::Module& module_;
  Diagnostics& diagnostics_;
  const PieceFacts* piece_;
  std::unordered_map<const Syntax*, ir::ValueId> constants_;
  std::unordered_map<const Syntax*, ir::GlobalId> madeAtStart_;
  SyntaxList unfilled_;
  std::optional<ir::Builder> initializer_;
};

} // namespace ingot::scheme

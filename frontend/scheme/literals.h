// Turns quoted syntax into the constants of a module.
#pragma once

#include "frontend/ir/builder.h"
#include "frontend/scheme/syntax.h"

#include <optional>

namespace ingot::scheme {

/// The compiler does no arithmetic beyond fixnums and floats. Any other number is parsed once, by
/// an initializer that puts it in a global, or in the constant pair or vector that holds it.
class Literals {
public:
  explicit Literals(ir::Module& module) : module_(module) {}

  /// The same object each time for the same syntax.
  ir::ValueId valueOf(const Syntax* datum, ir::Builder& user);

  /// The initializer that must run before any other, if one is needed.
  ir::FunctionId finish();

private:
  /// None for a number that must be parsed. A pair or a vector is left in `unfilled_`.
  ir::ValueId constantOf(const Syntax* datum);
  ir::ValueId constantOf(const reader::Datum& atom);
  void fill(const Syntax* container);
  ir::ValueId parseAtStart(const Syntax* number);

  ir::Module& module_;
  std::unordered_map<const Syntax*, ir::ValueId> constants_;
  std::unordered_map<const Syntax*, ir::GlobalId> parsedNumbers_;
  SyntaxList unfilled_;
  std::optional<ir::Builder> initializer_;
};

} // namespace ingot::scheme

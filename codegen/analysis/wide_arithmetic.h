// Generic arithmetic that needs no bignum although its result may not be a fixnum:
//
//   (bitwise-and (+ (* h 31) c) mask)     Only the low bits of the product and the sum matter.
//   (modulo (+ (* a b) c) m)              The product and the sum fit in two words.
//   (modulo (- (* a b c) d) prime)        So does each step, if it is reduced at once.
#pragma once

#include "frontend/ir/module.h"

#include <map>
#include <set>

namespace ingot::analysis {

/// The dividend of a modulo or a remainder, which nothing else uses.
struct ReducedProduct {
  ir::ValueId product;
  /// Or a difference. None if the product is the whole dividend.
  ir::ValueId sum;
};

struct WideArithmetic {
  /// Operations, their aliases and block parameters, of which nothing needs more than the bits that
  /// arithmetic on words gets right.
  std::set<ir::ValueId> wrapping;
  /// By the division.
  std::map<ir::ValueId, ReducedProduct> products;
  /// For each modulo by a large word, the sums, differences and products of its dividend that
  /// nothing else uses. Any congruent number can stand for one.
  std::map<ir::ValueId, std::set<ir::ValueId>> congruences;

  /// The values that wrap, and the parts of the dividends.
  std::set<ir::ValueId> members() const;
};

/// Which operands are taken for integers: those that are, or those that can be. The second also
/// leaves out the uses in rare blocks, which could compute a value again.
enum class Integers : uint8_t { Known, HopedFor };

WideArithmetic findWideArithmetic(const ir::Module& module, ir::FunctionId function,
                                  Integers integers);

/// If an instruction's result is just the low bits of its first operand, as for a modulo by a power
/// of two, the mask for those. It fits a word.
std::optional<Int128> maskOfDivision(const ir::Module& module, const ir::Instruction& instruction);

} // namespace ingot::analysis

// Guesses whether a number is a fixnum or a float where inference cannot prove either, which is so
// for whatever comes from input or out of a pair. A wrong guess costs only speed.
//
// What is known flows forwards, through copies and arithmetic. What is still open is then settled
// by how it is used, from the strongest hint to the weakest: an index is a fixnum, what is added to
// a float is a float, and so on.
#pragma once

#include "frontend/ir/module.h"

namespace ingot::analysis {

struct NumberGuess {
  /// Fixnum, Float, both if it is sometimes each, or neither if it takes no part in arithmetic.
  /// Also Bignum, if it meets words of 64 bits.
  KindSet kinds;
  /// Whether the program seems to expect something other than a number here at times.
  bool mayBeOther = false;
  /// Whether fixnums come here that are more than literals, such as a counter's.
  bool isOftenFixnum = false;

  bool isDefinite() const { return kinds.size() == 1; }
  /// Whether it is a float but for the odd exact literal, such as the 0 that a sum starts from.
  bool leansToFloat() const { return kinds.contains(Kind::Float) && !isOftenFixnum; }
};

/// Whether an instruction is arithmetic or a comparison on two numbers of more than one kind.
bool isGenericArithmetic(const ir::Instruction& instruction);

/// The module's closures must have been converted. An alias has no guess of its own.
SideTable<ir::ValueId, NumberGuess> guessNumbers(const ir::Module& module);

/// The blocks within two loops whose arithmetic is usually on floats, but may have only exact
/// operands. A guard there may well fail, and long before the call ends.
std::vector<ir::BlockId> findDeepDoubts(const ir::Module& module, ir::FunctionId function,
                                        const SideTable<ir::ValueId, NumberGuess>& guesses);

} // namespace ingot::analysis

// Where the variables of a call are kept.
//
// A variable is an SSA value, or a cell if it changes, and a lambda simply uses that value. In a
// program that can look at its frames, a call also has a vector that the library reads:
//
//   [the caller's frame or NULL, a vector of names, the variables of SimpleLanguage...]
//
// The names are the function's and then the variables'. An assignment writes there too, and a
// variable that has not been assigned is unspecified there. Only `hello` is ever read back.
#pragma once

#include "frontend/sl/operations.h"

namespace ingot::sl {

/// The value or the cell of each variable, for a function and all that is nested in it.
using Homes = std::unordered_map<const Variable*, ir::ValueId>;

class Variables {
public:
  Variables(Operations& code, Homes& homes) : code_(code), homes_(homes) {}

  /// Starts a call: takes the arguments, and makes the variables that must exist from the start.
  void enter(const Function& function);
  /// Ends the call with its result.
  void leave(ir::ValueId result);

  ir::ValueId read(const Variable& variable);
  /// `assignment` is null for a parameter of an `await`.
  void write(const Variable& variable, ir::ValueId value, const Expression* assignment = nullptr);

private:
  void pushFrame(const Function& function);
  void create(const Variable& variable, ir::ValueId initial);
  void showInFrame(const Variable& variable, ir::ValueId value);
  bool framesHoldVariables() const { return frame_ && !code_.isNmsl(); }
  ir::ValueId slotOf(const Variable& variable) const;
  ir::GlobalId globalOf(const Variable& variable) const;

  Operations& code_;
  Homes& homes_;
  ir::ValueId frame_;
  ir::ValueId callersFrame_;
};

} // namespace ingot::sl

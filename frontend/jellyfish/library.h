// Routines: the functions behind operations that are too long to repeat at each use.
#pragma once

#include "frontend/jellyfish/code.h"

namespace ingot::jellyfish {

enum class Routine : uint8_t {
  Describe,     ///< (value) Its printed form, as a string.
  PrintTyped,   ///< (prefix, value) Prints the line "PREFIXvalue : type".
  AreEqual,     ///< (left, right)
  Append,       ///< (list, rest)
  ListToString, ///< (list)
  CallDatum,    ///< (value, form) The result of a call whose head is no procedure.
  OpenFrame,    ///< () Gives what CloseFrame needs. See variables.h.
  CloseFrame,   ///< (outer)
  ListBindings, ///< ()
  Evaluate,     ///< (form, place, isTail) See evaluation.h.
};

ValueId functionOf(Code& code, Routine routine);
ValueId callRoutine(Code& code, Routine routine, const Values& arguments);
/// Puts every routine in a global, where pieces find it.
void exportRoutines(Code& code);

/// Prints a value as `display` does.
void print(Code& code, ValueId value);
/// A boolean: whether the value is nil, or pairs that end in nil.
ValueId isList(Code& code, ValueId value);

} // namespace ingot::jellyfish

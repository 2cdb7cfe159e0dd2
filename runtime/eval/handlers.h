// The evaluator's instructions. Each comment gives the operands, which are registers unless it says
// otherwise. A handler reads all its sources before it writes `to`.
//
// A handler with a `slow` label is a guarded one: it stands for several instructions of the IR, and
// covers only their common case. In any other it changes nothing and jumps to that label, where the
// same instructions are spelled out one by one.
#pragma once

#include "frontend/ir/primitive.h"
#include "runtime/eval/code.h"

#include <optional>

namespace ingot::eval {

[[noreturn, gnu::cold]] void stopAtInterruption();
/// Does that, or whatever else is requested of the thread.
[[gnu::cold]] void serveRequests(Frame frame);
/// For `Process::onSignalDue`.
void interruptForSignal();

namespace handlers {

using Signature = Value(Cursor, Frame);

/// The index of a closure that captures nothing, and to. It copies the running closure to that
/// register and its captures to those that follow, and leaves the other in its place. So each
/// capture is alive only while it is needed.
Signature unpackClosure;

Signature move;             // from, to
Signature immediate;        // a value, to
Signature constant;         // an index, to
Signature getGlobal;        // an address, to
Signature getPresentGlobal; // slow, an address, to
Signature setGlobal;        // an address, from

Signature makePair;     // car, cdr, to
Signature makeObject;   // a header, a count, the fields, to
Signature makeClosure;  // a header, the routine's label, the captures, to
Signature load;         // object, an offset, to
Signature loadFromPair; // slow, object, an offset, to
Signature store;        // object, an offset, from
/// As `load` and `store`, for what was a pair when it was last seen. A race may have changed that.
Signature loadFromFormerPair, storeInFormerPair;

Signature getMember;       // the cache's label, a symbol, instance, to
Signature setMember;       // the cache's label, a symbol, instance, from
Signature getCachedMember; // slow, the cache's label, object, to
Signature setCachedMember; // slow, the cache's label, object, from

Signature jump;      // a label
Signature loop;      // a label
Signature leave;     // result
Signature failCheck; // subject, the index of the message
Signature unreachable;

/// slow, callee, a count if there are more than four arguments, the arguments, and `to` unless it
/// is a tail call.
Handler call(size_t count, bool isTail);

enum class Test : uint8_t {
  Words,  ///< Either of two words, each of 32 bits.
  Tags,   ///< A word with a bit for each tag.
  Header, ///< A tag, a mask and a header.
  Kinds,  ///< A KindSet.
};

/// subject, what the test takes, and a label to jump to if its result is `jumpsIf`.
Handler branch(Test test, bool jumpsIf);

/// The ways in which a primitive can be called.
struct Form {
  /// Which argument, if any, is in the code itself, as two words in the primitive's representation.
  enum class Immediate : uint8_t { None, First, Second };
  enum class Outcome : uint8_t { Result, JumpIfFalse, JumpIfTrue };

  Immediate immediate = Immediate::None;
  Outcome outcome = Outcome::Result;
  /// It covers fixnums for Int parameters, and self-tagged floats for Float ones and the result.
  bool isGuarded = false;
};

/// `slow` if guarded, the arguments, and a label or, if there is a result, `to`. Every primitive
/// has the forms that are neither guarded nor have an immediate. Null for a form that it lacks.
Handler primitive(ir::Primitive which, Form form);

} // namespace handlers

} // namespace ingot::eval

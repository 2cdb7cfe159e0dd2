// What belongs to the thread that runs the program. os/process.h has what belongs to the process.
#pragma once

#include "runtime/abi/address.h"

namespace ingot::gc {
struct Segment;
}

namespace ingot::abi {

/// The room that `Thread::arguments` always has. The runtime grows it for longer calls.
inline constexpr size_t kMinArgumentRoom = 1024;

struct AllocationBuffer {
  char* next;
  char* limit;
};

struct Thread {
  /// The arguments of a call from the fifth on, at index 0. A callee takes them out before it does
  /// anything else, so the collector ignores them.
  Value* arguments = nullptr;
  size_t argumentRoom = kMinArgumentRoom;
  /// While it is not 0, `arguments` holds part of this many arguments, and is a root.
  size_t liveArgumentCount = 0;

  /// The run of free memory that new objects go into, and what is left of it.
  Range hole;
  AllocationBuffer allocationBuffer = {};

  // The stack: see gc/stack.h.

  /// The part of the mapping that frames may use.
  Range stackBounds;
  /// The newest segment that the running code will return into, or null.
  const gc::Segment* savedFrames = nullptr;
  /// The size of a part below the stack that starts as more of the guard. Set it before `mapStack`.
  size_t stackReserveSize = 0;
  bool isStackReserveOpen = false;

  // These two are roots, and are absent while there is no such function.

  /// From the SetErrorHandler primitive.
  Value errorHandler = kAbsent;
  /// From the CallOnResuming primitive.
  Value resumingCall = kAbsent;
};

/// Compiled code finds it by this symbol.
extern constinit Thread thread asm("ingot_thread");

} // namespace ingot::abi

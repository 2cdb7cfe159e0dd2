// Calls between the program and C code that can call it back.
//
// Such code runs on a stack of its own. The collector could not follow its frames, which may lack
// frame pointers, and a continuation would save them and later undo what C has written there since.
// So on the program's stack a callback is a plain call from the frame that waits for C:
//
//   the program's stack        C's stack
//
//   caller
//   ingot_cross_to_c    --->   qsort
//   ingot_serve_c       <---   ingot_enter_from_c
//   callback
//
// A jump out of a callback does nothing to C's frames. They are dropped when an older callback
// returns, or when C is called from above the callback's place on the program's stack.
#pragma once

#include "frontend/ir/c_frame.h"
#include "runtime/abi/thread.h"

namespace ingot::runtime {

extern "C" {

/// Compiled code calls these three in a row, in place of a C function. The second takes that
/// function's arguments and gives its result. `stackWords` is at least how many are on the stack.
void ingot_prepare_call_of_c(abi::Address function, size_t stackWords);
void ingot_cross_to_c();
void ingot_finish_call_of_c();

/// Where each entry point jumps to, with its own address in r10 or x17.
void ingot_enter_from_c();

} // extern "C"

/// What C wants of the program.
struct Request {
  /// Runs on the program's stack. The number is that of the callback.
  void (*work)(const Request& request, int64_t number);
  abi::Address entryPoint = 0;
  ir::CFrame* frame = nullptr;
};

/// Lets C call the program back from now on, on any of the program's threads.
void admitCallbacks();

// A *host* is C code that runs one of the program's threads: the caller of a library, or the start
// of a new thread.

/// For a library. From now on a call that is no callback goes to this function.
void admitHost(void (*answer)(const Request& request));
/// Serves a request as the thread in this record, on its empty stack. The host's own stack is then
/// C's. Afterwards the record is up to date, and stopped.
void serveHost(abi::Thread& record, const Request& request);
/// Abandons every active call, and returns from `serveHost`.
[[noreturn]] void returnToHost();

} // namespace ingot::runtime

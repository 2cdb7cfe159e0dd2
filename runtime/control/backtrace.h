// The last words of a program that fails:
//
//   tree.lox:4:18: error: Operands must be numbers.
//     at depth (tree.lox:4:18)
//     at depth (tree.lox:5:21)
//     ... the line above, 11 more times
//     at script (tree.lox:9:12)
//
// Reporting does not allocate, so it works when memory has run out and in a signal handler.
#pragma once

#include "runtime/abi/program.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace ingot::runtime {

/// Reports an error at the newest call in the user's source, looking from this frame on, and ends
/// the program. The frame may be 0. An error that is raised again is reported at its origin, which
/// is from the TraceCalls primitive.
[[noreturn]] void dieAt(uintptr_t framePointer, std::string_view message,
                        abi::Value origin = abi::kFalse);

/// What that would print, if it were called here. It allocates outside the heap.
std::string describeError(std::string_view message, abi::Value origin);
/// Takes such a text.
[[noreturn]] void dieWithReport(std::string_view report);

/// As `dieAt`, for a fault of ingot's own that concerns some address.
[[noreturn]] void dieOfInternalError(uintptr_t framePointer, const char* what, uintptr_t address);

/// The evaluator defines it, if it is linked. It comes before an error is printed, and does not
/// return if the error is in code that a frontend is running. The place may be null.
[[gnu::weak]] void interceptError(const abi::SourceFrame* place, std::string_view message);
/// The same. `caller` is as `FrameWalker::callerLocals` gives it.
[[gnu::weak]] const abi::SourceFrame* findEvaluatedCall(uintptr_t returnAddress, uintptr_t caller);
/// For a call that it has found: the object without which the frame's description would be freed.
[[gnu::weak]] abi::Value ownerOfEvaluatedCall(uintptr_t caller);

} // namespace ingot::runtime

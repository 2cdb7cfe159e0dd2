// Errors that end a thread, or a task, and not the program: see primitives/threads.def.
#pragma once

namespace ingot::runtime {

/// Returns to the thread's mark for failures, after an error that has been reported already.
[[noreturn]] void leaveAfterReportedFailure();

} // namespace ingot::runtime

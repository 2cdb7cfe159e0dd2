// The ways to fail. Any part of the runtime may, so they are declared here, below them all, and
// defined in runtime/control. None of them returns.
#pragma once

#include "runtime/abi/object.h"

#include <string_view>

namespace ingot::runtime {

/// As the Fail primitive. The frames of the builtin are abandoned, so it must own nothing.
[[noreturn, gnu::cold]] void fail(std::string_view message, abi::Value irritant = abi::kAbsent,
                                  abi::Value secondIrritant = abi::kAbsent);

/// The same for a system call that has failed. The handler gets its `errno` as a third argument.
[[noreturn, gnu::cold]] void failWithErrno(std::string_view message, int error);

/// The same for a result that the implementation cannot represent. The handler gets true as a third
/// argument.
[[noreturn, gnu::cold]] void failBeyondLimit(std::string_view message, abi::Value irritant,
                                             abi::Value secondIrritant = abi::kAbsent);

/// For data that is no longer as it was when it was checked.
[[noreturn, gnu::cold]] void failAfterRace();

/// As the Die primitive: no handler sees it. It does not allocate. The origin is as for `dieAt`.
[[noreturn, gnu::cold]] void die(std::string_view message, abi::Value origin = abi::kFalse);

/// As `die`, with the program's message for that.
[[noreturn, gnu::cold]] void runOutOfMemory();
/// The same for code that keeps no frame pointers, such as GMP's: it searches the stack.
[[noreturn, gnu::cold]] void runOutOfMemoryInLibrary();

/// For a fault of ingot's own that concerns some address. It does not allocate.
[[noreturn, gnu::cold]] void reportInternalError(const char* what, uintptr_t address);

} // namespace ingot::runtime

// The ways in which the compiler gives up. Nothing that it holds needs cleaning up, so each of them
// prints and exits at once.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ingot::driver {

/// The numbers are those of <sysexits.h>.
enum class Status : uint8_t {
  Usage = 64,
  BadSource = 65,
  CannotRead = 66,
  Internal = 70,
  CannotWrite = 74,
};

[[noreturn]] void exitWith(Status status);

/// Writes to stderr, in place of any line of progress.
void printMessages(std::string_view text);

/// Prints `ingot: error: MESSAGE`.
[[noreturn]] void fail(Status status, std::string_view message);

/// Prints `ingot: error: MESSAGE: ` and what `errno` means.
[[noreturn]] void failWithErrno(Status status, std::string_view message);

/// For a fault of the compiler's own. Says so, and what to report.
[[noreturn]] void failInternally(std::string_view description);

/// Sends crashes, LLVM's fatal errors and exhausted memory to the functions above. Only the thread
/// that called it last survives an overflow of its stack for long enough.
void reportCrashes();

/// A name or a path as messages show it.
std::string quote(std::string_view text);

} // namespace ingot::driver

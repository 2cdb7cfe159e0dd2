// The running program, as the operating system sees it. abi/thread.h has what belongs to a thread.
#pragma once

#include "runtime/abi/value.h"

#include <csignal>
#include <span>
#include <string_view>

namespace ingot::abi {
struct SourceFrame;
}

namespace ingot::runtime {

inline constexpr int kUsageStatus = 64;
inline constexpr int kRunTimeErrorStatus = 70;
inline constexpr int kOutputErrorStatus = 74;
/// A shell adds this to the number of a signal that has ended a program.
inline constexpr int kFirstSignalStatus = 128;

class OutputStream;

/// It starts as zeros, so it takes no room in the executable.
struct Process {
  /// The program's name, then its arguments.
  std::span<const char* const> commandLine;

  // How it ends.

  /// For a program that runs to its end.
  int finalStatus = 0;
  bool isSuccessForbidden = false;
  /// C's handlers run only once, and not after a crash.
  bool skipsExitHandlers = false;
  /// If set, it sees an error before that is reported, and need not return. The place may be null.
  void (*beforeError)(const abi::SourceFrame* place, std::string_view message) = nullptr;
  /// If set, it takes over once an error has been reported, unless that was ingot's own.
  void (*afterError)() = nullptr;
  /// From the CallAfterError primitive. It is a root.
  abi::Value finalCall = abi::Value::fixnum(0);
  /// If set, it is called last of all, once every stream is flushed.
  void (*afterLastOutput)() = nullptr;

  // Streams: see stream.h and c_streams.h.

  /// The start of the list of files that are open for output.
  OutputStream* newestFile = nullptr;
  /// The status for output that could not be written, or 0.
  int lostOutputStatus = 0;
  /// If set, it is called when a signal has cut short a sleep or a wait for input, and need not
  /// return.
  void (*afterInterruptedWait)() = nullptr;
  /// Whether the program has C code of its own, which is then the likelier cause of a fault.
  bool callsC = false;
  bool isTurnOfC = false;
  /// Set once C has a stack of its own. For a fault at some address while C runs there, it gives
  /// the frame that has called C, and otherwise 0.
  uintptr_t (*locateFaultInC)(uintptr_t address) = nullptr;
  /// If set, it does the work of `waitFor`.
  bool (*waitForDescriptor)(int descriptor, short event, int milliseconds) = nullptr;

  // Signals that the program handles: see caught_signals.h.

  volatile std::sig_atomic_t isSignalDue = 0;
  /// If set, it is called whenever that becomes true, perhaps from within a handler of C's.
  void (*onSignalDue)() = nullptr;

  // Ending on a signal: see termination.h.

  /// The first signal that has come. Tools such as `timeout` send theirs twice.
  volatile std::sig_atomic_t requestedSignal = 0;
  volatile std::sig_atomic_t isTerminationPostponed = 0;
  /// Whether the delivery of the last output has begun.
  bool isTerminating = false;
  /// Whether the signal came between a write of C's buffer and C's note that it is empty.
  bool isCOutputSent = false;
};

extern constinit Process process;

/// Constructors with this priority run before those of C code, and destructors after.
inline constexpr int kOutermostPriority = 101;

/// What an executable does first of all. A library leaves the process to its host.
void prepareProcess();

const char* programName();

/// As the Exit primitive: flushes all output, runs C's exit handlers and ends the program.
[[noreturn]] void exitProgram(int status);

} // namespace ingot::runtime

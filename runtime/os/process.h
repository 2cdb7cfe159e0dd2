// The running program, as the operating system sees it. abi/thread.h has what belongs to a thread.
#pragma once

#include "runtime/abi/value.h"

#include <atomic>
#include <csignal>
#include <span>
#include <string_view>

namespace ingot::abi {
struct SourceFrame;
struct Thread;
} // namespace ingot::abi

namespace ingot::runtime {

inline constexpr int kUsageStatus = 64;
inline constexpr int kRunTimeErrorStatus = 70;
inline constexpr int kOutputErrorStatus = 74;
/// A shell adds this to the number of a signal that has ended a program.
inline constexpr int kFirstSignalStatus = 128;

class Lock;
class OutputStream;

struct Process {
  /// The program's name, then its arguments.
  std::span<const char* const> commandLine;

  // Threads: see world.h.

  /// Whether a second one has ever been started.
  bool hasThreads = false;
  /// Set by then.
  unsigned coreCount = 1;
  abi::Thread* firstThread = nullptr;
  /// Does what a request to end asks of the calling thread. Set by then too.
  void (*endThread)() = nullptr;

  // Errors, and how it ends.

  /// From the SetErrorHandler primitive, or absent. It is a root.
  abi::Value errorHandler = abi::kAbsent;
  /// For a program that runs to its end.
  int finalStatus = 0;
  bool isSuccessForbidden = false;
  /// C's handlers run only once, and not after a crash.
  bool skipsExitHandlers = false;
  /// If set, it sees an error before that is reported, and need not return. The place may be null.
  void (*beforeError)(const abi::SourceFrame* place, std::string_view message) = nullptr;
  /// If set, it takes the place of the DieWithIrritants primitive while the thread has a mark for
  /// failures. The cause is as the FailureCause primitive gives it.
  void (*divertFailure)(std::string_view text, abi::Value origin, abi::Value cause) = nullptr;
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
  /// If set, it is called when a signal has cut short a sleep or a wait for input, on any thread,
  /// and need not return.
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

  /// Those that have been caught and not taken. The lowest bit is signal 1.
  std::atomic<uint64_t> caughtSignals = 0;
  /// If set, a thread calls it whenever one becomes due, perhaps from within a handler of C's.
  void (*onSignalDue)() = nullptr;

  // Ending on a signal: see termination.h.

  /// The first signal that has come. Tools such as `timeout` send theirs twice.
  std::atomic<int> requestedSignal = 0;
  /// The kernel's number for the thread that delivers the last output, once that has begun.
  std::atomic<uint32_t> terminatingThread = 0;
  /// Whether the signal came between a write of C's buffer and C's note that it is empty.
  bool isCOutputSent = false;
  /// If set, it is called after that delivery, perhaps from within the signal's handler.
  void (*beforeTermination)() = nullptr;
};

extern constinit Process process;
/// Held while an error is reported, and for good by the thread that ends the program.
extern constinit Lock lockOnEnding;

/// Constructors with this priority run before those of C code, and destructors after.
inline constexpr int kOutermostPriority = 101;

/// What an executable does first of all. A library leaves the process to its host.
void prepareProcess();

const char* programName();

/// As the Exit primitive: flushes all output, runs C's exit handlers and ends the program.
[[noreturn]] void exitProgram(int status);

} // namespace ingot::runtime

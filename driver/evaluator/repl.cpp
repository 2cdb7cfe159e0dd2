// An error does not unwind: once it is reported, the loop starts again at the base of the stack. So
// all that outlives a piece is in one static object. A continuation that an earlier piece captured
// returns into the same loop, which therefore keeps nothing in its frame.
#include "driver/evaluator/repl.h"

#include "driver/evaluator/commands.h"
#include "driver/evaluator/messages.h"
#include "driver/evaluator/overflow.h"
#include "driver/evaluator/terminal.h"
#include "runtime/abi/thread.h"
#include "runtime/control/backtrace.h"
#include "runtime/control/signals.h"
#include "runtime/control/start.h"
#include "runtime/eval/handlers.h"
#include "runtime/eval/workspace.h"
#include "runtime/gc/stack.h"
#include "runtime/objects/calls.h"
#include "runtime/os/process.h"
#include "runtime/os/stream.h"
#include "runtime/os/termination.h"
#include "runtime/os/world.h"
#include "runtime/threads/failures.h"

#include <algorithm>
#include <csignal>
#include <unistd.h>
#include <utility>

namespace ingot::driver {
namespace {

constexpr std::string_view kBlanks = " \t\n\v\f\r";

void say(runtime::OutputStream& stream, std::string_view text) {
  const runtime::Held held(stream.lock());
  stream.write(text);
}

/// What is about to run starts with a whole stack, and no request to stop.
void forgetInterruptions() {
  gc::closeStackReserve();
  abi::thread.takeRequest(abi::kInterruptRequest);
}

class Repl {
public:
  Repl() {
    if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0)
      terminal_.emplace(session_, ingot_program_language.name);
  }

  /// The function of the next piece that has no errors, or nothing at the end of the input.
  [[gnu::noinline]] std::optional<abi::Value> prepareNext() {
    if (const std::optional<Meter> meter = std::exchange(meter_, {}))
      say(runtime::standardOutput, meter->report());
    while (std::optional<std::string> text = readPiece()) {
      const eval::Workspace::Turn turn;
      const uint32_t firstLine = line_;
      // Blanks stand for the pieces that came before it on its line.
      text->insert(0, column_, ' ');
      const std::string_view lastLine = std::string_view(*text).substr(text->rfind('\n') + 1);
      column_ = lastLine.size() - std::ranges::count_if(lastLine, isContinuationByte);
      line_ += std::ranges::count(*text, '\n');
      // An error at the end of the piece then has a line to show.
      if (text->ends_with('\n'))
        text->pop_back();
      const FileId file = workspace_.sources.add("<stdin>", std::move(*text), firstLine);
      const std::optional<abi::Value> function =
          workspace_.prepare({.file = file, .isTyped = true});
      say(runtime::standardError, render(workspace_.diagnostics, workspace_.sources));
      session_.finishPiece();
      const bool isTimed = std::exchange(timesNext_, false);
      if (function) {
        useMessages(workspace_.messages);
        forgetInterruptions();
        if (isTimed)
          meter_.emplace();
        return function;
      }
    }
    return std::nullopt;
  }

  [[gnu::noinline]] abi::Value prepareRecovery() {
    const eval::Workspace::Turn turn;
    meter_.reset();
    session_.noteFailure();
    const abi::Value function = workspace_.prepareRecovery();
    forgetInterruptions();
    return function;
  }

private:
  std::optional<std::string> readPiece() {
    // Each piece has its prompt, even one that shares a line with the last.
    if (terminal_ && !isBlank())
      say(runtime::standardOutput, session_.prompt(false));

    for (;;) {
      while (obeyCommand()) {
      }
      if (isBlank())
        discardPending();
      else if (const std::optional<size_t> length = measurePending())
        return take(std::max<size_t>(*length, 1));
      if (!readLine()) // What is incomplete gets its error.
        return pending_.empty() ? std::nullopt : std::optional(take(pending_.size()));
    }
  }

  /// Gives whether there was one. Blanks take its place, so that later columns stay as they are.
  bool obeyCommand() {
    const std::string_view command = commandIn(pending_);
    if (command.empty())
      return false;
    const size_t start = command.data() - pending_.data();
    size_t length = pending_.find('\n', start) - start;
    if (command == ",help") {
      say(runtime::standardOutput, kReplHelp);
    } else if (command == ",time") {
      timesNext_ = true;
      length = command.size();
    } else {
      say(runtime::standardError,
          "there is no command '" + std::string(command) + "'; try ,help\n");
    }
    pending_.replace(start, length, length, ' ');
    return true;
  }

  std::optional<size_t> measurePending() {
    const eval::Workspace::Turn turn;
    return session_.measure(pending_);
  }

  bool isBlank() const { return pending_.find_first_not_of(kBlanks) == std::string::npos; }

  void discardPending() {
    line_ += std::ranges::count(pending_, '\n');
    pending_.clear();
    column_ = 0;
  }

  std::string take(size_t length) {
    std::string piece = pending_.substr(0, length);
    pending_.erase(0, length);
    return piece;
  }

  /// Gives false at the end of the input.
  bool readLine() {
    const size_t size = pending_.size();
    if (terminal_) {
      runtime::OutputStream::flushAll();
      const std::optional<std::string> line = terminal_->readLine(size != 0 || timesNext_);
      if (!line) {
        timesNext_ = false;
        discardPending();
        return true;
      }
      pending_ += *line;
    } else {
      const runtime::Held held(runtime::standardInput.lock());
      for (int byte = 0; byte != '\n' && (byte = runtime::standardInput.get()) >= 0;)
        pending_ += static_cast<char>(byte);
    }
    if (pending_.size() != size && !pending_.ends_with('\n'))
      pending_ += '\n';
    return pending_.size() != size;
  }

  eval::Workspace& workspace_ = eval::Workspace::get();
  Session& session_ = workspace_.session();
  std::optional<Terminal> terminal_;
  /// Whole lines that no piece has taken yet, and the number of the first.
  std::string pending_;
  uint32_t line_ = 1;
  size_t column_ = 0;
  bool timesNext_ = false;
  /// Of the piece that is running, if it is timed.
  std::optional<Meter> meter_;
};

Repl& repl() {
  [[clang::no_destroy]] static Repl instance;
  return instance;
}

/// The evaluator stops where that is safe. If it does not get there, a second request ends the
/// REPL.
void onInterrupt(int signal) {
  if (runtime::forwardSignal(signal, runtime::process.firstThread->id))
    return;
  if (abi::thread.isRequested(abi::kInterruptRequest))
    runtime::requestTermination(signal);
  abi::thread.request(abi::kInterruptRequest);
}

void handleInterruptions() {
  struct sigaction action{};
  action.sa_handler = onInterrupt;
  sigaction(SIGINT, &action, nullptr);
  deferStackOverflows();
}

[[noreturn]] void loop() {
  while (const std::optional<abi::Value> function = repl().prepareNext())
    runtime::call(*function);
  runtime::exitProgram(EXIT_SUCCESS);
}

[[noreturn]] void recover() {
  if (runtime::standardInput.hasFailed())
    runtime::exitProgram(runtime::kRunTimeErrorStatus);
  gc::releaseStack(abi::thread.stackBounds.end);
  runtime::handleSignals();
  handleInterruptions();
  runtime::call(repl().prepareRecovery());
  loop();
}

/// A thread other than the first just ends.
void goOnAfterError() {
  if (abi::thread.isFirst())
    runtime::restartWith(recover);
  runtime::readyThreadForFaults();
  runtime::leaveAfterReportedFailure();
}

} // namespace

void runRepl() {
  runtime::process.afterError = goOnAfterError;
  runtime::process.afterInterruptedWait = [] {
    if (abi::thread.isRequested(abi::kInterruptRequest))
      eval::stopAtInterruption();
  };
  handleInterruptions();
  loop();
}

} // namespace ingot::driver

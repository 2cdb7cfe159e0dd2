#include "runtime/threads/failures.h"

#include "runtime/abi/primitives.h"
#include "runtime/control/backtrace.h"
#include "runtime/gc/space.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/strings.h"
#include "runtime/os/stream.h"
#include "runtime/os/termination.h"
#include "runtime/os/waiting.h"
#include "runtime/text/utf8.h"

#include <algorithm>
#include <cstdlib>
#include <list>
#include <mutex>
#include <unistd.h>

namespace ingot::runtime {
namespace {

using abi::Value;

/// Those of failures that are alive, and were once to be reported. A claimed one is empty.
using Reports = std::list<std::string>;

struct Failure {
  static constexpr abi::Tag kTag = abi::Tag::Vector;
  static constexpr abi::Header kHeader = abi::Header::sized(Kind::Vector, abi::Format::Values, 3);
  abi::Header header;
  /// A flat string, or false if it has been printed.
  Value report;
  Value cause;
  /// The address of its place in the `Reports`, which passes for a fixnum, or 0.
  Value awaited;

  std::string_view text() const { return report == abi::kFalse ? "" : abi::bytesOf(report); }
};

/// Held only where a thread cannot be halted.
constinit std::mutex lockOnReports;

Reports& awaitedReports() {
  [[clang::no_destroy]] static Reports reports;
  return reports;
}

// The lock of standard error may be held by a thread that has stopped.
void printAwaited(std::string& report) {
  if (!report.empty())
    std::ignore = write(STDERR_FILENO, report.data(), report.size());
  report.clear();
}

void finalizeFailure(void* resource) {
  const auto* place = static_cast<Reports::iterator*>(resource);
  const std::scoped_lock held(lockOnReports);
  printAwaited(**place);
  awaitedReports().erase(*place);
  delete place;
}

void printAllAtExit() {
  const std::scoped_lock held(lockOnReports);
  std::ranges::for_each(awaitedReports(), printAwaited);
}

// The signal may have interrupted the thread that has the lock.
void printAllAtSignal() {
  if (const std::unique_lock held(lockOnReports, std::try_to_lock); held) {
    limitNextWait();
    std::ranges::for_each(awaitedReports(), printAwaited);
  }
}

Reports::iterator addReport(std::string_view text) {
  const std::scoped_lock held(lockOnReports);
  if (std::exchange(process.beforeTermination, printAllAtSignal) == nullptr)
    std::atexit(printAllAtExit);
  return awaitedReports().emplace(awaitedReports().end(), text);
}

[[noreturn]] void returnFailure(Value failure) {
  releaseAllLocks();
  abi::ingot_return_to_mark(abi::thread.failureMark, failure);
}

[[noreturn]] void divertFailure(std::string_view text, Value origin, Value cause) {
  const Value report = makeString(describeError(text, origin));
  auto* failure = gc::allocate<Failure>(Failure::kHeader);
  *failure = {Failure::kHeader, report, cause, {}};
  returnFailure(valueOf(failure));
}

} // namespace

void leaveAfterReportedFailure() {
  static constinit Failure reported = {Failure::kHeader, abi::kFalse, abi::kFalse, {}};
  endDeferrals = 0;
  abi::thread.stop = {};
  abi::thread.liveArgumentCount = 0;
  if (abi::thread.failureMark == abi::kFalse)
    process.endThread();
  returnFailure(valueOf(&reported));
}

extern "C" {

Value ingot_divert_failures(Value mark) {
  if (process.divertFailure == nullptr)
    process.divertFailure = divertFailure;
  return std::exchange(abi::thread.failureMark, mark);
}

void ingot_fail_again(Value failure) {
  if (abi::thread.failureMark != abi::kFalse)
    returnFailure(failure);
  dieWithReport(failure.as<Failure>()->text());
}

Value ingot_failure_text(Value failure) {
  const std::string_view report = failure.as<Failure>()->text();
  return decodeText(report.substr(0, report.find('\n')));
}

Value ingot_failure_cause(Value failure) {
  return failure.as<Failure>()->cause;
}

void ingot_await_report(Value value, bool isAwaited) {
  Failure& failure = *value.as<Failure>();
  const gc::HeapTurn turn;
  if (failure.awaited.bits != 0) {
    const std::scoped_lock held(lockOnReports);
    (*abi::at<Reports::iterator>(failure.awaited.bits))->clear();
  } else if (isAwaited && failure.report != abi::kFalse) {
    auto* place = new Reports::iterator(addReport(failure.text()));
    failure.awaited = {abi::addressOf(place)};
    gc::addFinalizer(value, finalizeFailure, place);
  }
}

void ingot_report_failure(Value failure) {
  const Held held(standardError.lock());
  standardError.write(failure.as<Failure>()->text());
}

} // extern "C"
} // namespace ingot::runtime

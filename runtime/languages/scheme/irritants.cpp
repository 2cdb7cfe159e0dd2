// Messages that show the values at fault: "car: not a pair: 5".

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/languages/scheme/writer.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/strings.h"
#include "runtime/os/process.h"
#include "runtime/text/utf8.h"

namespace ingot::runtime {
namespace {

using abi::Value;

/// In bytes. An irritant is cut short after the first of its parts that goes beyond this.
constexpr size_t kLongestIrritant = 2000;

std::string joinIrritants(Value message, Value irritants) {
  std::string text = formatDatum(message, Style::Display, kLongestIrritant);
  if (irritants != abi::kEmptyList) {
    text.erase(text.find_last_not_of(' ') + 1);
    if (!text.ends_with(':'))
      text += ':';
  }
  forEachItem(irritants, [&](Value irritant) {
    text += ' ' + formatDatum(irritant, Style::Write, kLongestIrritant);
  });
  return text;
}

[[noreturn]] void dieOrDivert(Value message, Value irritants, Value origin, Value cause) {
  if (abi::thread.failureMark == abi::kFalse)
    die(joinIrritants(message, irritants), origin);
  // The thread goes on, so this frame must own nothing by then.
  const Value text = makeString(joinIrritants(message, irritants));
  process.divertFailure(abi::bytesOf(text), origin, cause);
  __builtin_unreachable();
}

Value reportError(Value /*self*/, size_t count, Value message, Value irritants, Value category,
                  Value /*a3*/) {
  Value cause = abi::kFalse;
  if (abi::thread.failureMark != abi::kFalse)
    cause = prepend(message, prepend(irritants, count > 2 ? prepend(category, abi::kEmptyList)
                                                          : abi::kEmptyList));
  dieOrDivert(message, irritants, abi::kFalse, cause);
}

Value joinMessage(Value who, Value problem) {
  return makeString(std::string(abi::bytesOf(who)) + ": " + encode(codePointsOf(problem)));
}

} // namespace

extern "C" {

void ingot_fail_in(Value who, Value problem, Value irritant) {
  abi::ingot_fail(joinMessage(who, problem), irritant, abi::kAbsent);
}

void ingot_fail_beyond_limit(Value who, Value problem, Value irritant) {
  failBeyondLimit(viewString(joinMessage(who, problem)), irritant);
}

void ingot_die_with_irritants(Value message, Value irritants, Value origin) {
  dieOrDivert(message, irritants, origin, abi::kFalse);
}

void ingot_report_irritants() {
  abi::ingot_set_error_handler(staticProcedure<reportError>());
}

} // extern "C"
} // namespace ingot::runtime

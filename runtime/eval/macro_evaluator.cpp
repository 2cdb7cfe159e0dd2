#include "runtime/eval/macro_evaluator.h"

#include "runtime/abi/primitives.h"
#include "runtime/control/backtrace.h"
#include "runtime/control/control_transfer.h"
#include "runtime/control/signals.h"
#include "runtime/eval/frontend_stack.h"
#include "runtime/eval/globals.h"
#include "runtime/eval/kept_values.h"
#include "runtime/eval/messages.h"
#include "runtime/eval/workspace.h"
#include "runtime/gc/stack.h"
#include "runtime/languages/scheme/gensyms.h"
#include "runtime/objects/calls.h"
#include "runtime/os/waiting.h"

#include <utility>

namespace ingot::eval {
namespace {

using abi::Value;

/// It is on the frontend's stack.
struct ActiveCall {
  const Kept& function;
  std::span<const Message> arguments;
  ActiveCall* outer;
  Value mark = abi::kAbsent;
  std::optional<Mishap> mishap;
};

constinit thread_local ActiveCall* volatile activeCall = nullptr;

Value callUnderMark(Value /*self*/, size_t /*count*/, Value mark, Value /*a1*/, Value /*a2*/,
                    Value /*a3*/) {
  activeCall->mark = mark;
  std::array<Value, abi::kRegisterArguments> values{};
  std::ranges::transform(activeCall->arguments, values.begin(),
                         [](const Message& argument) { return valueOf(argument); });
  const Value function = keptValue(*activeCall->function);
  return runtime::codeOf(function)(function, activeCall->arguments.size(), values[0], values[1],
                                   values[2], values[3]);
}

/// An overflow may have left from the handler of its fault.
void recoverFromMishap() {
  abi::thread.liveArgumentCount = 0;
  abi::thread.stop = {};
  gc::closeStackReserve();
  runtime::readyThreadForFaults();
}

Evaluator::Outcome callOnThisStack(ActiveCall& call) {
  const runtime::LocksSetAside locks;
  const runtime::DeferredEnd deferred;
  const Value failureMark = std::exchange(abi::thread.failureMark, abi::kFalse);
  activeCall = &call;
  const Value result = runtime::ingot_call_with_mark(
      abi::kAbsent, 1, runtime::staticProcedure<callUnderMark>(), {}, {}, {});
  activeCall = call.outer;
  abi::thread.failureMark = failureMark;
  if (!call.mishap)
    return messageOf(result);
  recoverFromMishap();
  return *call.mishap;
}

} // namespace

bool MacroEvaluator::isCalling() {
  return activeCall != nullptr;
}

Kept MacroEvaluator::load(ir::Module& piece, const Sources& sources) {
  Kept function;
  runOnProgramStack([&] { function = eval::keep(Workspace::get().loadPiece(piece, sources)); });
  return function;
}

Kept MacroEvaluator::keep(const Message& message) {
  Kept value;
  runOnProgramStack([&] { value = eval::keep(valueOf(message)); });
  return value;
}

Kept MacroEvaluator::keepGlobal(std::string_view name) {
  Kept global;
  runOnProgramStack([&] { global = eval::keep(namedGlobal(name, Lifetime::WhileReached)); });
  return global;
}

Evaluator::Outcome MacroEvaluator::call(const Kept& function, std::span<const Message> arguments,
                                        Settings settings) {
  ActiveCall call = {.function = function, .arguments = arguments, .outer = activeCall};
  Outcome outcome;
  runOnProgramStack([&] {
    const Value errorHandler = runtime::process.errorHandler;
    const Value finalCall = runtime::process.finalCall;
    const auto afterError = runtime::process.afterError;
    const int finalStatus = runtime::process.finalStatus;
    const bool wasFixed = runtime::useFixedGensyms(settings == Settings::Restored);
    outcome = callOnThisStack(call);
    runtime::useFixedGensyms(wasFixed);
    if (settings == Settings::Shared)
      return;
    runtime::process.errorHandler = errorHandler;
    runtime::process.finalCall = finalCall;
    runtime::process.afterError = afterError;
    runtime::process.finalStatus = finalStatus;
  });
  return outcome;
}

} // namespace ingot::eval

void ingot::runtime::interceptError(const abi::SourceFrame* place, std::string_view message) {
  eval::ActiveCall* call = eval::activeCall;
  if (call == nullptr || call->mark == abi::kAbsent)
    return;
  call->mishap = {.message = std::string(message)};
  if (place != nullptr) {
    call->mishap->path = place->file.get();
    call->mishap->place = {place->line, place->column};
  }
  abi::ingot_return_to_mark(call->mark, abi::kFalse);
}

// Run-time errors: to the program's handler if it has one, and else the end of the program.

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/control/backtrace.h"
#include "runtime/control/signals.h"
#include "runtime/control/start.h"
#include "runtime/objects/calls.h"
#include "runtime/objects/shapes.h"
#include "runtime/objects/strings.h"
#include "runtime/os/lock.h"
#include "runtime/os/stream_failures.h"

#include <array>
#include <charconv>

namespace ingot::runtime {
namespace {

using abi::Value;

[[noreturn]] void makeFinalCall() {
  handleSignals();
  call(process.finalCall);
  exitProgram(kRunTimeErrorStatus);
}

[[gnu::always_inline]] inline uintptr_t currentFrame() {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
}

/// A message that needs no destructor. What does not fit is dropped.
class Message {
public:
  std::string_view view() const { return {text_.data(), size_}; }

  void append(std::string_view text) {
    size_ += text.copy(text_.data() + size_, text_.size() - size_);
  }
  void append(size_t number) {
    std::array<char, 20> digits{};
    append({digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
  }

private:
  std::array<char, 512> text_{};
  size_t size_ = 0;
};

void appendExpectedCount(Message& message, size_t least, size_t most) {
  if (most == SIZE_MAX)
    message.append("at least ");
  message.append(least);
  if (most != SIZE_MAX && most != least) {
    message.append(" to ");
    message.append(most);
  }
}

std::string_view printedFormOf(Value callable) {
  const abi::Header header = abi::headerOf(callable);
  if (header.kind() == Kind::Class)
    return viewString(callable.as<abi::Class>()->printedForm);
  return shapeName(header.shape());
}

bool takePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix))
    return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// For a value that is mostly there already. A store would take its line from every other core.
void setRarely(Value& root, Value value) {
  if (root != value)
    gc::publish(root, value);
}

Value listIrritants(Value first, Value second) {
  Value irritants = abi::kEmptyList;
  for (const Value item : {second, first}) {
    if (item != abi::kAbsent)
      irritants = prepend(item, irritants);
  }
  return irritants;
}

} // namespace

void fail(std::string_view message, Value irritant, Value secondIrritant) {
  releaseAllLocks();
  if (process.errorHandler == abi::kAbsent)
    die(message);
  abi::ingot_fail(makeString(message), irritant, secondIrritant);
}

void failWithErrno(std::string_view message, int error) {
  releaseAllLocks();
  if (process.errorHandler != abi::kAbsent)
    call(process.errorHandler, makeString(message), abi::kEmptyList, Value::fixnum(error));
  die(message);
}

void failBeyondLimit(std::string_view message, Value irritant, Value secondIrritant) {
  releaseAllLocks();
  if (process.errorHandler != abi::kAbsent) {
    const Value text = makeString(message);
    call(process.errorHandler, text, listIrritants(irritant, secondIrritant), abi::kTrue);
  }
  die(message);
}

void die(std::string_view message, Value origin) {
  releaseAllLocks();
  noteUncaughtError(message);
  dieAt(currentFrame(), message, origin);
}

void runOutOfMemory() {
  die(ingot_program.outOfMemory);
}

void reportInternalError(const char* what, uintptr_t address) {
  dieOfInternalError(currentFrame(), what, address);
}

extern "C" void ingot_fail(Value message, Value irritant, Value secondIrritant) {
  releaseAllLocks();
  if (process.errorHandler != abi::kAbsent)
    call(process.errorHandler, message, listIrritants(irritant, secondIrritant));
  die(viewString(message));
}

void failAfterRace() {
  fail("another thread has changed the data that this call was using");
}

extern "C" void ingot_fail_after_race() {
  failAfterRace();
}

extern "C" void ingot_set_error_handler(Value handler) {
  setRarely(process.errorHandler, handler);
}

extern "C" void ingot_call_after_error(Value function) {
  setRarely(process.finalCall, function);
  if (process.afterError == nullptr) // Otherwise errors do not end the program.
    process.afterError = [] { restartWith(makeFinalCall); };
}

extern "C" void ingot_die(Value message) {
  die(viewString(message));
}

extern "C" void ingot_wrong_argument_count(Value callee, size_t given, size_t least, size_t most) {
  Message message;
  for (std::string_view rest = ingot_program.wrongArgumentCount; !rest.empty();) {
    if (takePrefix(rest, "{function}")) {
      message.append(printedFormOf(callee));
    } else if (takePrefix(rest, "{expected}")) {
      appendExpectedCount(message, least, most);
    } else if (takePrefix(rest, "{given}")) {
      message.append(given);
    } else {
      message.append(std::string_view(&rest.front(), 1));
      rest.remove_prefix(1);
    }
  }
  fail(message.view());
}

} // namespace ingot::runtime

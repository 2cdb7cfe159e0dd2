// A program as a library for C. Its host calls the two functions at the end by names that start
// with the library's. Nothing here touches a signal, or the buffering of one of C's streams.

#include "runtime/abi/primitives.h"
#include "runtime/abi/program.h"
#include "runtime/control/start.h"
#include "runtime/ffi/crossing.h"
#include "runtime/objects/calls.h"
#include "runtime/os/name_service.h"
#include "runtime/os/world.h"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <pthread.h>
#include <utility>

namespace ingot::runtime {
namespace {

using HandlerOfHost = void (*)(const char* message);

std::atomic<HandlerOfHost> handlerOfHost;
/// The host's threads take turns.
pthread_mutex_t turnOfHost = PTHREAD_MUTEX_INITIALIZER;

/// The program's first thread, between calls.
constinit abi::Thread dormantThread;

enum class Start : uint8_t { Pending, Done, Failed };
Start startOfLibrary;

bool hasCallFailed;
/// The first error of the current call, from `malloc`. Null if there was no room for it.
char* errorOfCall;

/// Leaves the dynamic extents that the error was in. Another error starts this again.
[[noreturn]] void recoverForHost() {
  if (!process.finalCall.isFixnum())
    call(process.finalCall);
  process.isSuccessForbidden = false;
  abi::ingot_share_streams();
  returnToHost();
}

char* describeForHost(const abi::SourceFrame* place, std::string_view message) {
  const auto size = static_cast<int>(std::min<size_t>(message.size(), INT32_MAX));
  char* text = nullptr;
  const int written = place != nullptr && place->file.get() != nullptr
                          ? asprintf(&text, "%s:%u:%u: error: %.*s", place->file.get(), place->line,
                                     place->column, size, message.data())
                          : asprintf(&text, "error: %.*s", size, message.data());
  return written < 0 ? nullptr : text;
}

void divertErrorToHost(const abi::SourceFrame* place, std::string_view message) {
  if (!abi::thread.isFirst() || (handlerOfHost == nullptr && !hasCallFailed))
    return;
  if (!std::exchange(hasCallFailed, true))
    errorOfCall = describeForHost(place, message);
  restartWith(recoverForHost);
}

/// Ends the thread's turn, and only then tells the handler of an error, so that it may call the
/// library. Gives whether there was none.
bool endTurnOfHost() {
  const bool hasFailed = std::exchange(hasCallFailed, false);
  char* error = std::exchange(errorOfCall, nullptr);
  pthread_mutex_unlock(&turnOfHost);
  if (const HandlerOfHost handler = handlerOfHost; hasFailed && handler != nullptr)
    handler(error != nullptr ? error : ingot_program.outOfMemory);
  std::free(error);
  return !hasFailed;
}

void answerCallOfHost(const Request& request) {
  pthread_mutex_lock(&turnOfHost);
  serveHost(dormantThread, request);
  if (!endTurnOfHost())
    request.frame->general = request.frame->floating = {};
}

void startLibrary() {
  process.commandLine = {&program_invocation_name, 1};
  process.beforeError = divertErrorToHost;
  // This skips what an executable does to C's streams before it first calls C.
  process.callsC = true;
  useBuiltInNameSources();
  prepareMemory();
  admitHost(answerCallOfHost);
  world::handOver(dormantThread);
  serveHost(dormantThread, {.work = [](const Request&, int64_t) { ingot_program.main(); }});
  startOfLibrary = hasCallFailed ? Start::Failed : Start::Done;
}

/// A failure of the host's own output must not decide its status, as that of the program's does.
[[gnu::destructor(kOutermostPriority + 1)]] void finishOutputOfHost() {
  std::fflush(stdout);
  std::clearerr(stdout);
}

} // namespace

extern "C" int ingot_start_library() {
  pthread_mutex_lock(&turnOfHost);
  if (startOfLibrary == Start::Pending)
    startLibrary();
  endTurnOfHost();
  return startOfLibrary == Start::Done ? 0 : -1;
}

extern "C" void ingot_set_handler_of_host(HandlerOfHost handler) {
  handlerOfHost = handler;
}

} // namespace ingot::runtime

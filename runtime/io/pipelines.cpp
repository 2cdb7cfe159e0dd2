#include "runtime/io/pipelines.h"

#include "runtime/abi/primitives.h"
#include "runtime/gc/buffer.h"
#include "runtime/gc/control.h"
#include "runtime/io/port.h"
#include "runtime/objects/arrays.h"
#include "runtime/os/caught_signals.h"
#include "runtime/os/descriptors.h"
#include "runtime/os/pipe_output.h"
#include "runtime/os/termination.h"
#include "runtime/os/waiting.h"

#include <fcntl.h>
#include <unistd.h>
#include <utility>

namespace ingot::runtime {
namespace {

using abi::Value;

/// The program's end of a pipe. It keeps its pipeline when it is dismissed, for its last flush.
struct Pipe {
  int64_t pipeline = kNoPipeline;
  InputStream* input = nullptr;
  OutputStream* output = nullptr;
};

/// By descriptor.
constinit gc::Buffer<Pipe> pipes;
constinit Lock lockOnPipes;

/// A stream that is in `pipes` stays open during it. Its scope must neither allocate nor wait.
struct PipesTurn : Held {
  PipesTurn() : Held(lockOnPipes, Wait::Running) {}
};

/// Among threads a wait for pipes lasts no longer, since another may leave one that needs attending
/// to, or take in what is waited for.
constexpr int kLongestSharedWait = 20;
constexpr int64_t kNanosecondsPerMillisecond = 1'000'000;

int64_t endOfOneWait(int64_t deadline) {
  if (!hasThreads() || pipes.isEmpty())
    return deadline;
  const int64_t soon =
      abi::ingot_steady_nanoseconds() + (kLongestSharedWait * kNanosecondsPerMillisecond);
  return deadline == kNoDeadline ? soon : std::min(deadline, soon);
}

/// Calls `attend`, unless there is no stream or another thread is using it. A pipe's lock favours
/// nobody, so this never waits.
bool attendTo(auto* stream, auto attend) {
  Held held;
  return stream != nullptr && (!hasThreads() || held.tryToTake(stream->lock())) && attend(*stream);
}

Pipe pipeAt(int descriptor) {
  const PipesTurn turn;
  return std::cmp_less(descriptor, pipes.size()) && descriptor >= 0 ? pipes[descriptor] : Pipe();
}

/// The wanted descriptors, and then the other pipes of their pipelines that have work to do.
std::span<pollfd> gatherRequests(std::span<const pollfd> wanted, int64_t pipeline) {
  static constinit thread_local gc::Scratch<pollfd> requests;
  const PipesTurn turn;
  requests.truncate(0);
  for (const pollfd request : wanted)
    requests.push(request);

  const auto pipelineOf = [](pollfd request) { return pipeAt(request.fd).pipeline; };
  for (int descriptor = 0; std::cmp_less(descriptor, pipes.size()); ++descriptor) {
    const auto [its, input, output] = pipes[descriptor];
    if ((input == nullptr && output == nullptr) ||
        (its != pipeline && std::ranges::count(wanted, its, pipelineOf) == 0) ||
        std::ranges::count(wanted, descriptor, &pollfd::fd) != 0)
      continue;
    if (attendTo(input, [](InputStream& stream) { return !stream.hasMetEnd(); }))
      requests.push({descriptor, POLLIN, 0});
    else if (attendTo(output, [](OutputStream& stream) { return stream.sendWithoutWaiting(); }))
      requests.push({descriptor, POLLOUT, 0});
  }
  return requests.from(0);
}

void takeInFrom(int descriptor) {
  const PipesTurn turn;
  attendTo(pipes[descriptor].input, [](InputStream& stream) {
    stream.takeIn(gc::maxHeapSize());
    return true;
  });
}

/// `poll` takes the requests, and gives whether one is ready.
bool attendUntilReady(std::span<const pollfd> wanted, int64_t pipeline, int64_t deadline,
                      auto poll) {
  const auto isReady = [](pollfd request) { return request.revents != 0; };
  do {
    const std::span<pollfd> requests = gatherRequests(wanted, pipeline);
    if (!poll(requests) && (!hasThreads() || isSignalDue() || isEndPutOff()))
      return false;
    if (std::ranges::any_of(requests.first(wanted.size()), isReady))
      return true;
    for (const pollfd request : requests) {
      if (isReady(request) && request.events == POLLIN)
        takeInFrom(request.fd);
    }
  } while (!hasPassed(deadline));
  return false;
}

/// For streams, which wait either for ever or not at all. They would ask again at once if a signal
/// that is due ended each wait.
bool waitForAnyDescriptor(int descriptor, short event, int milliseconds) {
  if (pipeAt(descriptor).pipeline == kNoPipeline || isTerminating())
    return waitPlainly(descriptor, event, milliseconds);
  const pollfd wanted = {descriptor, event, 0};
  if (event == POLLIN && milliseconds != 0 && !isSignalDue())
    return awaitAttending({&wanted, 1}, kNoPipeline, kNoDeadline);

  const auto pollAll = [=](std::span<pollfd> requests) {
    const int longest = hasThreads() && milliseconds != 0 ? kLongestSharedWait : milliseconds;
    return waitingCall([=] { return poll(requests.data(), requests.size(), longest); }) > 0;
  };
  return attendUntilReady({&wanted, 1}, kNoPipeline, milliseconds == 0 ? 0 : kNoDeadline, pollAll);
}

ssize_t writeToAnyDescriptor(int descriptor, const void* bytes, size_t size) {
  return pipeAt(descriptor).pipeline == kNoPipeline ? write(descriptor, bytes, size)
                                                    : writeWithoutSignal(descriptor, bytes, size);
}

} // namespace

bool awaitAttending(std::span<const pollfd> wanted, int64_t pipeline, int64_t deadline) {
  standardOutput.flushBeforeWaiting();
  return attendUntilReady(wanted, pipeline, deadline, [=](std::span<pollfd> requests) {
    return pollUnlessSignalled(requests, endOfOneWait(deadline));
  });
}

void dismissPipe(const InputStream* input, const OutputStream* output) {
  const PipesTurn turn;
  if (input != nullptr && pipeAt(input->descriptor()).input == input)
    pipes[input->descriptor()] = {};
  if (output != nullptr && pipeAt(output->descriptor()).output == output)
    pipes[output->descriptor()].output = nullptr;
}

extern "C" {

void ingot_pipe_enlist(Value value, int64_t pipeline) {
  const PortTurn turn(value);
  const Port& port = *value.as<Port>();
  const int descriptor = port.descriptor();
  fcntl(descriptor, F_SETFL, O_NONBLOCK);
  (port.input != nullptr ? port.input->lock() : port.output->lock()).neverFavour();
  const PipesTurn pipesTurn;
  while (std::cmp_less_equal(pipes.size(), descriptor))
    pipes.push({});
  pipes[descriptor] = {pipeline, port.input, port.output};
  process.waitForDescriptor = waitForAnyDescriptor;
  writeToDescriptor = writeToAnyDescriptor;
}

int64_t ingot_pipeline_of(Value port) {
  const PortTurn turn(port, PortTurn::Need::AnyState);
  const Pipe pipe = pipeAt(port.as<Port>()->descriptor());
  return pipe.input != nullptr || pipe.output != nullptr ? pipe.pipeline : kNoPipeline;
}

void ingot_pipeline_merge(int64_t from, int64_t to) {
  const PipesTurn turn;
  for (Pipe& pipe : pipes) {
    if (pipe.pipeline == from)
      pipe.pipeline = to;
  }
}

void ingot_pipe_finish(Value port) {
  if (const PortTurn turn(port, PortTurn::Need::AnyState); port.as<Port>()->output != nullptr)
    port.as<Port>()->output->flushIfWanted();
  abi::ingot_port_close(port);
}

bool ingot_port_may_wait(Value port) {
  if (PortTurn::isTaken(port))
    return false;
  const PortTurn turn(port, PortTurn::Need::AnyState);
  InputStream* input = port.as<Port>()->input;
  return input != nullptr && input->mayWait();
}

bool ingot_port_fetch(Value port) {
  const PortTurn turn(port);
  InputStream& input = *port.as<Port>()->input;
  const pollfd wanted = {input.descriptor(), POLLIN, 0};
  if (input.hasMetEnd() || !awaitAttending({&wanted, 1}, kNoPipeline, kNoDeadline))
    return false;
  input.takeIn(gc::maxHeapSize());
  return !input.hasMetEnd();
}

void ingot_ports_await(Value ports, int64_t deadline) {
  static constinit thread_local gc::Scratch<pollfd> wanted;
  wanted.truncate(0);
  bool hasChanged = false;
  forEachItem(ports, [&](Value port) {
    if (PortTurn::isTaken(port)) {
      hasChanged = true;
      return;
    }
    const PortTurn turn(port);
    const InputStream& input = *port.as<Port>()->input;
    hasChanged |= !input.readAhead().empty() || input.hasMetEnd();
    wanted.push({input.descriptor(), POLLIN, 0});
  });
  // Asking whether a later port was ready may have read ahead in an earlier one.
  if (!hasChanged)
    awaitAttending(wanted.from(0), kNoPipeline, endOfOneWait(deadline));
}

} // extern "C"
} // namespace ingot::runtime

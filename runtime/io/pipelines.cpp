#include "runtime/io/pipelines.h"

#include "runtime/abi/primitives.h"
#include "runtime/gc/buffer.h"
#include "runtime/gc/control.h"
#include "runtime/io/port.h"
#include "runtime/objects/arrays.h"
#include "runtime/os/caught_signals.h"
#include "runtime/os/descriptors.h"
#include "runtime/os/pipe_output.h"
#include "runtime/os/process.h"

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

Pipe pipeAt(int descriptor) {
  return std::cmp_less(descriptor, pipes.size()) && descriptor >= 0 ? pipes[descriptor] : Pipe();
}

/// The wanted descriptors, and then the other pipes of their pipelines that have work to do.
std::span<pollfd> gatherRequests(std::span<const pollfd> wanted, int64_t pipeline) {
  static constinit gc::Buffer<pollfd> requests;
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
    if (input != nullptr && !input->hasMetEnd())
      requests.push({descriptor, POLLIN, 0});
    else if (output != nullptr && output->sendWithoutWaiting())
      requests.push({descriptor, POLLOUT, 0});
  }
  return requests.from(0);
}

/// `poll` takes the requests, and gives whether one is ready.
bool attendUntilReady(std::span<const pollfd> wanted, int64_t pipeline, int64_t deadline,
                      auto poll) {
  const auto isReady = [](pollfd request) { return request.revents != 0; };
  do {
    const std::span<pollfd> requests = gatherRequests(wanted, pipeline);
    if (!poll(requests))
      return false;
    if (std::ranges::any_of(requests.first(wanted.size()), isReady))
      return true;
    for (const pollfd request : requests) {
      if (isReady(request) && request.events == POLLIN)
        pipes[request.fd].input->takeIn(gc::maxHeapSize());
    }
  } while (!hasPassed(deadline));
  return false;
}

/// For streams, which wait either for ever or not at all. They would ask again at once if a signal
/// that is due ended each wait.
bool waitForAnyDescriptor(int descriptor, short event, int milliseconds) {
  if (pipeAt(descriptor).pipeline == kNoPipeline || process.isTerminating)
    return waitPlainly(descriptor, event, milliseconds);
  const pollfd wanted = {descriptor, event, 0};
  if (event == POLLIN && milliseconds != 0 && process.isSignalDue == 0)
    return awaitAttending({&wanted, 1}, kNoPipeline, kNoDeadline);

  const auto pollAll = [=](std::span<pollfd> requests) {
    return poll(requests.data(), requests.size(), milliseconds) > 0;
  };
  return attendUntilReady({&wanted, 1}, kNoPipeline, milliseconds == 0 ? 0 : kNoDeadline, pollAll);
}

ssize_t writeToAnyDescriptor(int descriptor, const void* bytes, size_t size) {
  return pipeAt(descriptor).pipeline == kNoPipeline ? write(descriptor, bytes, size)
                                                    : writeWithoutSignal(descriptor, bytes, size);
}

} // namespace

bool awaitAttending(std::span<const pollfd> wanted, int64_t pipeline, int64_t deadline) {
  standardOutput.flush();
  return attendUntilReady(wanted, pipeline, deadline, [=](std::span<pollfd> requests) {
    return pollUnlessSignalled(requests, deadline);
  });
}

void dismissPipe(const InputStream* input, const OutputStream* output) {
  if (input != nullptr && pipeAt(input->descriptor()).input == input)
    pipes[input->descriptor()] = {};
  if (output != nullptr && pipeAt(output->descriptor()).output == output)
    pipes[output->descriptor()].output = nullptr;
}

extern "C" {

void ingot_pipe_enlist(Value value, int64_t pipeline) {
  const Port& port = *value.as<Port>();
  const int descriptor = port.descriptor();
  fcntl(descriptor, F_SETFL, O_NONBLOCK);
  while (std::cmp_less_equal(pipes.size(), descriptor))
    pipes.push({});
  pipes[descriptor] = {pipeline, port.input, port.output};
  process.waitForDescriptor = waitForAnyDescriptor;
  writeToDescriptor = writeToAnyDescriptor;
}

int64_t ingot_pipeline_of(Value port) {
  const Pipe pipe = pipeAt(port.as<Port>()->descriptor());
  return pipe.input != nullptr || pipe.output != nullptr ? pipe.pipeline : kNoPipeline;
}

void ingot_pipeline_merge(int64_t from, int64_t to) {
  for (Pipe& pipe : pipes) {
    if (pipe.pipeline == from)
      pipe.pipeline = to;
  }
}

void ingot_pipe_finish(Value port) {
  if (OutputStream* output = port.as<Port>()->output)
    output->flushIfWanted();
  abi::ingot_port_close(port);
}

bool ingot_port_may_wait(Value port) {
  InputStream* input = port.as<Port>()->input;
  return input != nullptr && input->mayWait();
}

bool ingot_port_fetch(Value port) {
  InputStream& input = *port.as<Port>()->input;
  const pollfd wanted = {input.descriptor(), POLLIN, 0};
  if (input.hasMetEnd() || !awaitAttending({&wanted, 1}, kNoPipeline, kNoDeadline))
    return false;
  input.takeIn(gc::maxHeapSize());
  return !input.hasMetEnd();
}

void ingot_ports_await(Value ports, int64_t deadline) {
  static constinit gc::Buffer<pollfd> wanted;
  wanted.truncate(0);
  bool hasInput = false;
  forEachItem(ports, [&](Value port) {
    const InputStream& input = *port.as<Port>()->input;
    hasInput |= !input.readAhead().empty() || input.hasMetEnd();
    wanted.push({input.descriptor(), POLLIN, 0});
  });
  // Asking whether a later port was ready may have read ahead in an earlier one.
  if (!hasInput)
    awaitAttending(wanted.from(0), kNoPipeline, deadline);
}

} // extern "C"
} // namespace ingot::runtime

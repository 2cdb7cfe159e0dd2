// What a program does about signals.
#pragma once

#include <span>

namespace ingot::runtime {

/// From now on a full stack is a run-time error, any other fault is an internal one, a failure to
/// write is left to the stream, and a request to end first flushes all output.
void handleSignals();

/// Handlers run there. An empty one takes it away again.
void giveThreadSignalStack(std::span<char> room);

/// For a thread that goes on after a fault. Until then, another fault is fatal.
void readyThreadForFaults();

} // namespace ingot::runtime

// The pipes between the program and its children, and waiting on them without deadlock.
//
// A child that cannot write stops reading, and one that lacks input stops writing. So while the
// program waits for one pipe, or for a child's end, it *attends* to the child's other pipes: it
// reads ahead what comes, and sends what it has buffered. Children that are joined by pipes count
// as one *pipeline*, named by a positive number. Other pipelines are left to wait, so that their
// output does not pile up.
#pragma once

#include "runtime/os/stream.h"

#include <poll.h>

namespace ingot::runtime {

inline constexpr int64_t kNoPipeline = 0;

/// Gives whether a descriptor became ready before the deadline, and before a signal was due. It
/// attends to the given pipeline, and to those of the descriptors.
bool awaitAttending(std::span<const pollfd> wanted, int64_t pipeline, int64_t deadline);

/// Comes before a port's stream is closed, whether or not it is a pipe. Either may be null.
void dismissPipe(const InputStream* input, const OutputStream* output);

} // namespace ingot::runtime

// Writing to a child that may have ended.
#pragma once

#include <sys/types.h>

namespace ingot::runtime {

/// What output streams call for the system's `write`, which it is until a child has a pipe.
extern constinit ssize_t (*writeToDescriptor)(int descriptor, const void* bytes, size_t size);

/// As `write` to a pipe that does not block, but with no SIGPIPE, which would end a library's host.
ssize_t writeWithoutSignal(int descriptor, const void* bytes, size_t size);

} // namespace ingot::runtime

// Ending on a signal, such as SIGTERM, with all output delivered.
//
// The handler itself flushes the streams, unless one of them is in the middle of a change. It then
// only notes the signal, and the stream ends the program as soon as it is whole again. It waits
// for a second at most for a stream that another thread is using.
#pragma once

namespace ingot::runtime {

/// Takes over each signal whose default is to end the program, unless it is ignored or handled.
void handleTermination();

/// For a handler: delivers the output and dies of the signal, now or as soon as that is safe.
void requestTermination(int signal);

/// Whether this thread has begun that delivery.
bool isTerminating();

/// For that delivery: interrupts the next system call if that waits for more than a second.
void limitNextWait();

/// While one exists, a signal that ends the program waits. It still interrupts a system call. They
/// do not nest.
class PostponedTermination {
public:
  PostponedTermination();
  PostponedTermination(const PostponedTermination&) = delete;
  PostponedTermination& operator=(const PostponedTermination&) = delete;
  ~PostponedTermination();
};

} // namespace ingot::runtime

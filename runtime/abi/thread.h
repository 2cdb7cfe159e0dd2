// What belongs to one thread. os/process.h has what belongs to the process.
#pragma once

#include "runtime/abi/address.h"

#include <atomic>

namespace ingot::gc {
struct Annex;
struct Segment;
} // namespace ingot::gc

/// Whether the program holds the StartThread primitive. In the code that is inlined into a program
/// it is a constant, so one that does not has no fence and no lock there.
extern "C" const bool ingot_may_start_threads;

namespace ingot::abi {

/// The room that `Thread::arguments` always has. The runtime grows it for longer calls.
inline constexpr size_t kMinArgumentRoom = 1024;

/// A view of a plain variable that threads share. Its structure can then still be copied.
template <typename T>
std::atomic_ref<T> shared(const T& variable) {
  return std::atomic_ref<T>(const_cast<T&>(variable));
}

/// Reads a variable that another thread may be writing, exactly once.
template <typename T>
T peek(const T& variable) {
  return shared(variable).load(std::memory_order_relaxed);
}

struct AllocationBuffer {
  char* next;
  char* limit;
};

/// As os/world.h describes.
enum class Activity : uint32_t {
  Outside, ///< It is not one of the program's threads.
  Running,
  Stopped,
  Leading, ///< It has stopped the others.
};

/// What a thread is to do at its next poll, as bits. Each is above any number of arguments, for the
/// evaluator's sake.
enum Request : uint32_t {
  kStopRequest = 1U << 28,
  kEndRequest = 1U << 29,
  /// Only the evaluator looks at these two: see eval/code.h.
  kSignalRequest = 1U << 30,
  kInterruptRequest = 1U << 31,
};

/// Where the collector finds the values of a thread that is not running.
struct Stop {
  enum class Registers : uint8_t {
    OnStack,     ///< Its frames hold all that it needs.
    CalleeSaved, ///< Its annex holds them, and its last call was in the C convention.
    Mapped,      ///< The same, but it keeps values in every register.
  };

  /// The record of the newest frame, or 0 if it has none.
  Address frame = 0;
  /// Where the words of that frame start.
  Address top = 0;
  Registers registers = Registers::OnStack;
};

/// Compiled code and thread.inc know where the fields up to `stop` are.
struct Thread {
  /// The arguments of a call from the fifth on, at index 0. A callee takes them out before it does
  /// anything else, so the collector ignores them.
  Value* arguments = nullptr;
  gc::Annex* annex = nullptr;
  uint32_t requests = 0;
  Activity activity = Activity::Outside;
  Stop stop;

  size_t argumentRoom = kMinArgumentRoom;
  /// While it is not 0, `arguments` holds part of this many arguments, and is a root.
  size_t liveArgumentCount = 0;

  /// The run of free memory that new objects go into. `allocationBufferOf` gives what is left.
  Range hole;
  AllocationBuffer ownBuffer = {};

  // The stack: see gc/stack.h.

  /// The part of the mapping that frames may use.
  Range stackBounds;
  /// The newest segment that the running code will return into, or null.
  const gc::Segment* savedFrames = nullptr;
  /// The size of a part below the stack that starts as more of the guard. Set it before `mapStack`.
  size_t stackReserveSize = 0;
  bool isStackReserveOpen = false;

  // These three are roots.

  /// From the CallOnResuming primitive, or absent.
  Value resumingCall = kAbsent;
  /// What the StartThread primitive was given, or false in the first thread.
  Value body = kFalse;
  Value state = kFalse;

  /// From the DivertFailures primitive, or false.
  Value failureMark = kFalse;

  // Among other threads: see os/world.h.

  /// The kernel's number for it.
  uint32_t id = 0;
  /// Unlike that, it is never used again. The first thread has 0.
  int64_t serial = 0;
  Thread* next = nullptr;
  Thread* previous = nullptr;
  /// Since the last collection. If not, it refers to no young object.
  bool hasRun = true;
  /// The word that it sleeps on in the Park primitive, or null.
  uint32_t* parkedOn = nullptr;
  bool isRoused = false;

  // Signals that the program handles: see os/caught_signals.h.

  uint64_t ownedSignals = 0;
  bool areSignalsHeld = false;

  bool isFirst() const { return serial == 0; }
  void request(Request what) { shared(requests).fetch_or(what); }
  bool isRequested(Request what) const { return (peek(requests) & what) != 0; }
  /// Gives whether it was requested.
  bool takeRequest(Request what) {
    return isRequested(what) && (shared(requests).fetch_and(~what) & what) != 0;
  }
};
static_assert(offsetof(Thread, annex) == 8 && offsetof(Thread, requests) == 16 &&
              offsetof(Thread, activity) == 20 && offsetof(Thread, stop) == 24);

/// Compiled code finds it by this symbol.
[[gnu::tls_model("local-exec")]] extern constinit thread_local Thread thread asm("ingot_thread");

/// A loop that only allocates takes up to a third longer if its buffer is thread-local.
extern constinit AllocationBuffer soleBuffer asm("ingot_sole_buffer");

inline AllocationBuffer& allocationBufferOf(Thread& owner) {
  return ingot_may_start_threads ? owner.ownBuffer : soleBuffer;
}

} // namespace ingot::abi

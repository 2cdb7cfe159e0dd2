// Continuations, by copying the stack.
//
// A capture copies the frames that are in place (see gc/stack.h). It keeps those few, by first
// cutting a long run into segments that later captures share. The call that returns into a segment
// has the return barrier for its return address, and the barrier copies the segment back. So
// neither capturing nor throwing takes longer when the stack is deep.
//
// A cut is at the record of a frame, and the barrier is one call below it. All that the callee can
// change, such as its arguments on the stack, is then below the cut.
//
// `ingot_capture` and `ingot_call_with_mark` push the registers that calls preserve, so those
// are saved and restored with the frames. They are in control_transfer.S.

#include "runtime/abi/primitives.h"
#include "runtime/abi/thread.h"
#include "runtime/control/control_transfer.h"
#include "runtime/gc/buffer.h"
#include "runtime/gc/tracer.h"
#include "runtime/objects/calls.h"

#include <cstring>
#include <utility>

namespace ingot::runtime {

using abi::Value;
using gc::Address;
using gc::FrameRecord;
using gc::Segment;

namespace {

/// A longer run of frames is cut, into segments that end at the first record past a smaller size.
/// The gap between the two keeps a loop that calls and returns across a cut from cutting each time.
constexpr size_t kLongestRun = 640;
constexpr size_t kShortestSegment = 256;

struct Continuation {
  static constexpr abi::Tag kTag = abi::Tag::Callable;
  abi::Closure closure;
  /// The segment with the newest frames.
  Value newest;
};

/// Copies the frames from `low` to the edge.
Segment* saveFrames(Address low, Address newestRecord, Address returnAddress) {
  const size_t size = gc::stackEdge() - low;
  Segment* segment = gc::allocateSegment(size);
  segment->older = abi::thread.savedFrames;
  segment->low = low;
  segment->returnAddress = returnAddress;
  segment->newestRecord = newestRecord;
  std::memcpy(segment->bytes(), gc::at<char>(low), size);
  return segment;
}

/// Moves all but the newest frames to the heap. It goes from the oldest on, so that the stack is in
/// order whenever it allocates.
[[gnu::noinline]] void cutIntoSegments(FrameRecord* newest) {
  static constinit thread_local gc::Scratch<FrameRecord*> callees;
  const Address edge = gc::stackEdge();
  // The first cut is near the top, since all below it is copied by each capture.
  Address nextCut = gc::addressOf(newest) + (kShortestSegment / 4);
  for (FrameRecord* frame = newest; frame->caller != edge && frame->caller != 0;
       frame = gc::at<FrameRecord>(frame->caller)) {
    if (frame->caller >= nextCut) {
      callees.push(frame);
      nextCut = frame->caller + kShortestSegment;
    }
  }
  while (!callees.isEmpty()) {
    FrameRecord* callee = callees.pop();
    abi::thread.savedFrames = saveFrames(callee->caller, callee->caller, callee->returnAddress);
    callee->returnAddress = reinterpret_cast<Address>(ingot_return_barrier);
  }
}

void restoreSegment() {
  const Segment* segment = abi::thread.savedFrames;
  std::memcpy(gc::at<char>(segment->low), segment->bytes(), segment->size());
  abi::thread.savedFrames = segment->older;
}

/// Takes the place of the call that captured the continuation.
Value makeResumingCall(Value result) {
  call(std::exchange(abi::thread.resumingCall, abi::kAbsent));
  return result;
}

Value resume(Value self, size_t count, Value a0, Value a1, Value a2, Value a3) {
  const Value result = count == 1 ? a0 : packArguments({count, {a0, a1, a2, a3}});
  const Segment* newest = self.as<Continuation>()->newest.as<Segment>();
  abi::thread.savedFrames = newest->older;
  ingot_resume(result, newest->low, newest->bytes(), newest->size(),
               abi::thread.resumingCall != abi::kAbsent ? makeResumingCall : nullptr);
}

/// A capture may have moved a marked frame to the heap, perhaps as parts of two segments.
[[gnu::noinline, noreturn]] void restoreAndEscape(Value result, Address frame) {
  while (gc::stackEdge() <= frame) {
    if (abi::thread.savedFrames->high() > frame - ingot_pushed_size)
      restoreSegment();
    else
      abi::thread.savedFrames = abi::thread.savedFrames->older;
  }
  ingot_escape(result, frame);
}

} // namespace

/// For `ingot_capture`, which has this frame.
extern "C" Value ingot_make_continuation(FrameRecord* frame) {
  const Address low = gc::addressOf(frame) - ingot_pushed_size;
  if (gc::stackEdge() - low > kLongestRun)
    cutIntoSegments(frame);
  const Value newest = Value::pointer(saveFrames(low, gc::addressOf(frame), 0), Segment::kTag);

  constexpr auto kHeader = abi::Header::shaped(Kind::Function, 0, 2, abi::Closure::kRawMask);
  auto* continuation = static_cast<Continuation*>(gc::allocate(sizeof(Continuation)));
  *continuation = {{kHeader, resume}, newest};
  return Value::pointer(continuation, Continuation::kTag);
}

extern "C" void ingot_call_on_resuming(Value function) {
  abi::thread.resumingCall = function;
}

extern "C" void ingot_return_to_mark(Value mark, Value result) {
  if (gc::stackEdge() <= mark.bits)
    restoreAndEscape(result, mark.bits);
  ingot_escape(result, mark.bits);
}

/// For `ingot_return_barrier`. Gives the address to return to.
extern "C" Address ingot_return_into_segment() {
  const Address returnAddress = abi::thread.savedFrames->returnAddress;
  restoreSegment();
  return returnAddress;
}

} // namespace ingot::runtime

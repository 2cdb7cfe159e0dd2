// The program's stack: a large mapping, of which the older part may be saved in the heap.
//
// Capturing a continuation cuts the stack into segments and copies them to the heap. From then on
// only the frames below the newest segment count as being in place. The others are copied back, a
// segment at a time, when control returns into them.
//
//   base  +-----------+
//         |           |  <- segment <-+
//         |           |  <- segment --+  <- savedFrames
//   edge  +-----------+
//         | in place  |
//   sp    +-----------+
//
// So a frame below which a capture can happen must be read and written by its own function alone.
#pragma once

#include "runtime/gc/layout.h"

namespace ingot::gc {

/// What a frame pointer points at, on both architectures.
struct FrameRecord {
  /// 0 in the oldest frame.
  Address caller;
  Address returnAddress;
};

/// A copy of part of the stack, followed by its words. It never changes once it is filled in, and
/// the objects that it points at or into stay where they are.
struct Segment {
  static constexpr Tag kTag = Tag::Object;
  Header header;
  /// The segment that starts where this one ends, or null.
  const Segment* older;
  /// Where the words belong.
  Address low;
  /// In a segment that others link to, `low` is the record of a frame. This is where that frame's
  /// callee really returns to: on the stack, the return barrier has taken its place.
  Address returnAddress;
  /// Where the first frame record in it belongs.
  Address newestRecord;

  size_t size() const { return kWordSize + (header.length() * kWordSize) - sizeof(Segment); }
  Address high() const { return low + size(); }
  char* bytes() { return reinterpret_cast<char*>(this + 1); }
  const char* bytes() const { return reinterpret_cast<const char*>(this + 1); }
};

/// Where the frames that are in place end.
inline Address stackEdge(const abi::Thread& owner = thread) {
  return owner.savedFrames == nullptr ? owner.stackBounds.end : owner.savedFrames->low;
}

/// Maps a stack of this size, or the largest fraction of it that the system allows, and `extra`
/// bytes more above it. Gives the whole mapping, which is empty if there is no room.
Range mapStack(abi::Thread& owner, size_t size, size_t extra = 0);
/// From now on frames may use only this much of it. It must be more than they do.
void limitStack(size_t size);
/// Whether a fault at this address means that the stack is full.
bool isInStackGuard(Address address);
/// Gives the system back the pages that are well below the stack pointer.
void releaseStack(Address stackPointer);
/// Zeroes the words just below the stack pointer. A frame of the runtime may leave some of its
/// words unwritten, and what an earlier frame left there would look alive.
void wipeStack(Address stackPointer);

/// Adds the thread's reserve to the stack, unless it is there already. Safe in a signal handler.
bool openStackReserve();
/// No frame may be in it.
void closeStackReserve();

/// Goes through the return addresses of the active calls, from the newest on.
class FrameWalker {
public:
  /// Frames that are not on the program's stack may come first.
  explicit FrameWalker(Address framePointer) : frame_(framePointer) {}

  /// Gives 0 after the last, or where the chain is broken.
  Address next() {
    if (frame_ == 0)
      return 0;
    const bool isSaved = current_ != nullptr;
    const Address shift = isSaved ? addressOf(current_->bytes()) - current_->low : 0;
    FrameRecord record = *at<FrameRecord>(frame_ + shift);
    callerLocals_ = record.caller + shift;
    if (older_ != nullptr && record.caller == older_->low) {
      record.returnAddress = older_->returnAddress;
      current_ = older_;
      older_ = older_->older;
    } else if (thread.stackBounds.contains(frame_)) {
      const Address end = older_ == nullptr ? thread.stackBounds.end : older_->low;
      if (record.caller <= frame_ || record.caller > end - sizeof(FrameRecord))
        record.caller = 0;
    }
    frame_ = record.caller;
    return record.returnAddress;
  }

  /// The end of the words below the record of the frame that the last address returns to.
  Address callerLocals() const { return callerLocals_; }

private:
  Address frame_;
  Address callerLocals_ = 0;
  const Segment* current_ = nullptr;
  const Segment* older_ = thread.savedFrames;
};

} // namespace ingot::gc

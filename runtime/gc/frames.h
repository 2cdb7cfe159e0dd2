// Which words of the stack, or of a saved part of it, may hold a live value.
//
// The chain of frame pointers gives each frame's return address, and that its map. Frames that have
// none, as the runtime's own do not, are read whole.
#pragma once

#include "runtime/abi/frame_maps.h"
#include "runtime/gc/stack.h"

namespace ingot::gc {

/// Null unless a call in compiled code returns here.
const abi::FrameMap* findCompiledFrame(Address returnAddress);
/// The evaluator defines it, if it is linked. `locals` is as `FrameWalker::callerLocals` gives it.
[[gnu::weak]] const abi::FrameMap* findEvaluatedFrame(Address returnAddress, Address locals);

/// Adjacent frames. The first and the last may be cut at their records.
struct Frames {
  /// Where the words belong, and how far from there they are kept.
  Range words;
  Address shift;
  /// The record of the newest frame, and that frame's map if it has one.
  Address newest;
  const abi::FrameMap* newestMap;
  /// The segment that starts where these words end, or null.
  const Segment* older;

  /// Those on the stack of a thread that has stopped.
  static Frames inPlace(const abi::Thread& owner) {
    return {{owner.stop.top, stackEdge(owner)}, 0, owner.stop.frame, nullptr, owner.savedFrames};
  }

  static Frames in(const Segment& segment) {
    return {{segment.low, segment.high()},
            addressOf(segment.bytes()) - segment.low,
            segment.newestRecord,
            findCompiledFrame(segment.returnAddress),
            segment.older};
  }
};

/// Calls `visit` with each word that no map shows to be dead.
void forEachLiveWord(const Frames& frames, auto visit) {
  const auto visitAll = [&](Address begin, Address end) {
    for (Address word = begin; word < end; word += kWordSize)
      visit(*at<Value>(word + frames.shift));
  };

  Address frame = frames.newest;
  const abi::FrameMap* map = frames.newestMap;
  Address mappedReturn = 0;
  const abi::FrameMap* compiledMap = nullptr;
  // The words from here on have not been accounted for.
  Address unread = frames.words.begin;
  for (bool isCalleeMapped = false;;) {
    if (map != nullptr) {
      const Address bottom = frame - (map->below * kWordSize);
      // Between two mapped frames are only arguments, which the callee's map covers.
      if (!isCalleeMapped)
        visitAll(unread, bottom);
      auto visitSlot = [&](uint32_t index) {
        if (const Address word = bottom + (index * kWordSize); frames.words.contains(word))
          visit(*at<Value>(word + frames.shift));
      };
      map->live.forEach(0, visitSlot);
      unread = frame + (map->above * kWordSize);
    }
    isCalleeMapped = map != nullptr;

    if (frame + sizeof(FrameRecord) > frames.words.end)
      break;
    FrameRecord record = *at<FrameRecord>(frame + frames.shift);
    if (record.caller <= frame || record.caller > frames.words.end)
      break;
    if (frames.older != nullptr && record.caller == frames.older->low)
      record.returnAddress = frames.older->returnAddress;
    frame = record.caller;

    // A deep stack is mostly one call, over and over.
    if (record.returnAddress != mappedReturn) {
      mappedReturn = record.returnAddress;
      compiledMap = findCompiledFrame(mappedReturn);
    }
    map = compiledMap;
    if (map == nullptr && findEvaluatedFrame != nullptr)
      map = findEvaluatedFrame(record.returnAddress, frame + frames.shift);
  }
  visitAll(unread, frames.words.end);
}

} // namespace ingot::gc

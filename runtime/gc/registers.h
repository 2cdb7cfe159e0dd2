// The stack and the registers of a thread that has stopped for the collector.
#pragma once

#include "runtime/gc/annex.h"
#include "runtime/gc/frames.h"

namespace ingot::gc {

/// Those that a function of the C convention preserves.
#ifdef __x86_64__
inline constexpr abi::RegisterSet kCalleeSaved = {.general = 0xf008, .vector = 0};
#else
inline constexpr abi::RegisterSet kCalleeSaved = {.general = 0x1ff8'0000, .vector = 0xff00};
#endif

inline size_t stackSizeOf(const abi::Thread& stopped) {
  return stopped.stop.frame == 0 ? 0 : stackEdge(stopped) - stopped.stop.frame;
}

/// Those of the registers in its annex that count.
inline abi::RegisterSet liveRegistersOf(const abi::Thread& stopped) {
  using enum abi::Stop::Registers;
  if (stopped.stop.registers == Mapped)
    return findCompiledFrame(at<FrameRecord>(stopped.stop.frame)->returnAddress)->registers;
  return stopped.stop.registers == CalleeSaved ? kCalleeSaved : abi::RegisterSet{};
}

} // namespace ingot::gc

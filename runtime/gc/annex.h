// What a thread needs beside its stack. Only the pages that it touches take memory.
#pragma once

#include "runtime/abi/frame_maps.h"
#include "runtime/abi/thread.h"
#include "runtime/os/sizes.h"

#include <algorithm>
#include <array>

namespace ingot::gc {

/// By their numbers, as in `abi::RegisterSet`. Whatever the machine lacks stays zero.
struct SavedRegisters {
  std::array<abi::Value, 32> general;
  std::array<std::array<abi::Value, 4>, 32> vector;

  void forEachWord(abi::RegisterSet set, auto visit) const {
    for (uint32_t rest = set.general; rest != 0; rest &= rest - 1)
      visit(general[std::countr_zero(rest)]);
    for (uint32_t rest = set.vector; rest != 0; rest &= rest - 1)
      std::ranges::for_each(vector[std::countr_zero(rest)], visit);
  }
};

/// enter.S knows the layout of the first two.
struct alignas(64) Annex {
  /// Unlike the program's stack, it cannot be almost full.
  std::array<char, 256 * runtime::kKilobyte> collectorStack;
  /// The program's, while it is in the collector.
  SavedRegisters registers;
  std::array<abi::Value, abi::kMinArgumentRoom> firstArguments;
  std::array<char, 128 * runtime::kKilobyte> signalStack;
  /// For making a backtrace.
  std::array<char, 48 * runtime::kKilobyte> reportRoom;
};

inline void giveAnnex(abi::Thread& thread, Annex& annex) {
  thread.annex = &annex;
  thread.arguments = annex.firstArguments.data();
}

} // namespace ingot::gc

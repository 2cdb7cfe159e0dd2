// The arguments and the result of a call between C and the program, as memory that plain loads and
// stores can reach. The assembly in runtime/ffi knows this layout too.
#pragma once

#include <array>
#include <cstdint>

namespace ingot::ir {

/// The arguments that go on the stack follow it.
struct CFrame {
  /// The registers for arguments, in the order of their use. Those for the result replace them.
  std::array<uint64_t, 8> general;
  std::array<uint64_t, 8> floating;
  /// AArch64's register for the address of a large result.
  uint64_t resultAddress;
  /// Enough to put together every struct that is in registers, the result included.
  std::array<uint64_t, 21> scratch;
  /// In a call from C: the frame pointer and the return address.
  std::array<uint64_t, 2> record;
};

} // namespace ingot::ir

// What a compiled program tells the runtime about itself.
#pragma once

#include "runtime/abi/object.h"

namespace ingot::abi {

/// Every field is one word, so that the compiler can write it for any target.
struct Program {
  /// Runs the initializers.
  void (*main)();

  /// The tagged globals. They are scanned at every collection, so writing one needs no barrier.
  Value* const* globals;
  size_t globalCount;

  /// The constant pairs and vectors, which a program may write to. No word here is raw.
  Value* staticData;
  size_t staticDataWords;

  /// Every constant symbol.
  const Value* symbols;
  size_t symbolCount;

  /// For each of the compiler's shapes, how its objects print. Shape 0 is the runtime's, for
  /// objects that need none.
  const char* const* shapeNames;
  size_t shapeCount;

  /// As in ir::Messages.
  const char* wrongArgumentCount;
  const char* stackOverflow;
  const char* outOfMemory;
};

/// The section of `CallSite`s, in no particular order. The linker gives its bounds as
/// `__start_ingot_call_sites` and `__stop_ingot_call_sites`.
inline constexpr const char* kCallSiteSection = "ingot_call_sites";

/// A pointer, stored as a distance from its own address, or 0 for null.
template <typename T>
struct Relative {
  int32_t distance;

  const T* get() const {
    const char* base = reinterpret_cast<const char*>(this);
    return distance == 0 ? nullptr : reinterpret_cast<const T*>(base + distance);
  }
};

/// One line of a backtrace.
struct SourceFrame {
  Relative<char> function;
  Relative<char> file;
  uint32_t line;
  uint32_t column;
  /// The call that this frame was inlined at.
  Relative<SourceFrame> caller;
};

/// A call in compiled code. One with only library frames is not listed.
struct CallSite {
  Relative<char> returnAddress;
  /// The innermost of the frames that are not in a library.
  Relative<SourceFrame> frame;
};

/// What a member access remembers about the instances it has seen. It starts as zeros, and its
/// meaning is the runtime's own.
struct MemberCache {
  uint64_t words[6];
};

} // namespace ingot::abi

/// Defined by the compiled program.
extern "C" const ingot::abi::Program ingot_program;

// The evaluator's code, and the frames in which it runs.
//
// Code is a run of 32-bit words. An instruction is the address of its handler, which fits because
// executables are not position-independent, and then its operands. Each handler ends by jumping to
// the next. A function's registers are in a native frame that enter.S makes, so the collector and
// continuations treat them as they do those of compiled code.
//
//   frame pointer ->  the frame record
//                     place        the instruction that last made a call, for backtraces and maps
//                     self         a closure of the function, which keeps the code alive
//                     register 0   the parameters come first
//                     ...          then other values, the captures, and scratch registers
#pragma once

#include "frontend/ir/module.h"
#include "runtime/abi/frame_maps.h"

#include <cstring>

namespace ingot::eval {

using abi::Value;
using Word = uint32_t;

/// In words from the frame pointer.
enum class Register : int32_t { Place = -1, Self = -2 };

constexpr Register registerAt(size_t index) {
  return static_cast<Register>(-3 - static_cast<int32_t>(index));
}

/// An instruction that may call, fail or allocate.
struct Site {
  /// Its first operand.
  abi::Relative<Word> place;
  /// Null if a backtrace leaves it out.
  abi::Relative<abi::SourceFrame> frame;
  abi::Relative<abi::FrameMap> map;
};

/// What precedes the instructions of a function. enter.S knows its size and first two fields.
struct Routine {
  uint32_t frameSize;
  /// The number of arguments that need no adapting, or `kNoPlainCount`.
  uint32_t plainCount;
  ir::Arity arity;
  /// In ascending order.
  abi::Relative<Site> sites;
  uint32_t siteCount;
  /// Nonzero unless it is a library's, in which no handler of a signal runs.
  uint32_t hasSafePoints;

  static constexpr uint32_t kNoPlainCount = UINT32_MAX;
};

/// Its captures follow it.
struct Closure {
  static constexpr abi::Tag kTag = abi::Tag::Callable;
  static constexpr uint32_t kFixedSlots = 3;
  static constexpr uint16_t kRawMask = 0b11;
  abi::Header header;
  abi::Code code;
  const Routine* routine;
  /// A tuple that a module's closures share. The module's code is freed when that dies.
  Value constants;

  Value* captures() { return reinterpret_cast<Value*>(this + 1); }
};

struct Frame {
  Value* base;

  Value& operator[](Register which) const { return base[static_cast<int32_t>(which)]; }
  Closure& self() const { return *(*this)[Register::Self].as<Closure>(); }
  Value constant(Word index) const { return self().constants.as<abi::Tuple>()->items()[index]; }
};

/// Reads operands, each of one word or two.
struct Cursor {
  const Word* next;

  template <typename T>
  T read() {
    T operand;
    std::memcpy(&operand, next, sizeof operand);
    next += sizeof operand / sizeof(Word);
    return operand;
  }

  /// A label is stored as its distance in bytes.
  Cursor readLabel() {
    const char* base = reinterpret_cast<const char*>(next);
    return {reinterpret_cast<const Word*>(base + read<int32_t>())};
  }
};

/// Runs the rest of a function, from the operands of one instruction on.
using Handler = Value (*)(Cursor cursor, Frame frame);

/// What a handler returns to have enter.S make a tail call. The callee is then in Self, the number
/// of arguments in Place, and the first of them in the first registers.
inline constexpr Value kTailCall = {static_cast<uint64_t>(abi::Tag::Header)};

extern "C" {
/// The code of every evaluated closure.
Value ingot_enter_routine(Value self, size_t count, Value a0, Value a1, Value a2, Value a3);
/// Where the handlers return to.
void ingot_leave_routine();
}

// Each call and each turn of a loop looks at the thread's requests. `kInterruptRequest` stops the
// program there with an error, and `kSignalRequest` makes that place a safe point.

/// The message of that error.
extern const char* volatile reasonForInterruption;

} // namespace ingot::eval

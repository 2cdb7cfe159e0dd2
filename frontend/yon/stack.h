// The stack while a function is lowered. Its top is a vector of IR values, so that a shuffle is no
// code at all. The rest is the real stack, which a routine with a static effect never reaches.
//
// A call or a loop takes all the values that it might need before it starts, but an underflow must
// be reported by the word that meets it, after the output that comes first, and only if that path
// runs. So taking from the empty real stack gives a *hole*, the absent value, and only a word that
// uses a hole fails. Holes never move: they stay below every real value. Type inference removes the
// checks wherever none can arrive.
#pragma once

#include "frontend/yon/operations.h"

#include <optional>

namespace ingot::yon {

struct Slot {
  ValueId value;
  bool mayBeHole = false;
};

class Stack {
public:
  Stack(Operations& code, std::vector<Slot> slots) : code_(code), slots_(std::move(slots)) {}

  const std::vector<Slot>& slots() const { return slots_; }

  void push(Slot slot) { slots_.push_back(slot); }
  void push(ValueId value) { push(Slot{value}); }
  /// Takes the top values, holes included. The deepest is first.
  std::vector<Slot> take(size_t count);
  /// The same, but the current word fails if there are too few.
  std::vector<ValueId> pop(size_t count);
  /// Moves all but the top values to the real stack.
  void spill(size_t kept = 0);

  /// A place where control has been left, to go on from it later.
  struct Path {
    ir::BlockId block;
    std::vector<Slot> slots;
  };
  /// Ends the block with a branch, and gives the paths for true and for false.
  std::array<Path, 2> branch(ValueId condition);
  Path leave() const { return {code_.block(), slots_}; }
  void resume(const Path& path);
  /// Goes on where at most two paths meet. Gives false if there are none.
  bool join(std::vector<Path> paths);

  struct Loop {
    ir::BlockId header;
    /// How many of the top values go round. If nothing, every round starts on the real stack.
    std::optional<uint32_t> carried;
    /// One more value that goes round, if there is one.
    ValueId counter;
  };
  Loop enterLoop(std::optional<uint32_t> carried, ValueId counter = {});
  void repeat(const Loop& loop, ValueId counter = {});

private:
  /// Takes the values that go round, and jumps to the header with them.
  std::vector<Slot> jumpTo(const Loop& loop, ValueId counter);

  Operations& code_;
  std::vector<Slot> slots_;
};

std::vector<ValueId> valuesOf(std::span<const Slot> slots);

} // namespace ingot::yon

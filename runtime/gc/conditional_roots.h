// References whose strength depends on what else is alive, and which the parts of the runtime that
// need them trace by themselves. A program that has none links none of that code.
#pragma once

#include "runtime/gc/roots.h"

#include <array>

namespace ingot::gc {

/// Each is a static. Its methods run within a collection, and must not allocate in the heap.
class ConditionalRoots {
public:
  /// One has its turn only when those before it have nothing more to add.
  enum class Rank : uint8_t { WeakPairs, Frontend, Guardians, Count };
  /// Keeps the value of a slot alive, and follows it if it moves.
  using Visit = void (*)(Value& slot);

  /// Makes the collector call it from now on.
  void enlist(Rank rank) { enlisted[static_cast<size_t>(rank)] = this; }

  /// Comes before any object is reached.
  virtual void start(bool isFull) = 0;
  /// Comes whenever all that has been reached is traced. Gives whether it has visited any slot.
  virtual bool trace(Visit visit) = 0;
  /// What has not been reached by now is dead.
  virtual void finish() = 0;

  static void forEach(auto action) {
    for (ConditionalRoots* roots : enlisted) {
      if (roots != nullptr)
        action(*roots);
    }
  }

protected:
  ~ConditionalRoots() = default;

  /// Whether the trace has come to a value so far.
  static bool isReached(Value value) {
    return !isInHeap(value) || survivorOf(value.address()) != 0;
  }

private:
  static inline constinit std::array<ConditionalRoots*, static_cast<size_t>(Rank::Count)> enlisted =
      {};
};

} // namespace ingot::gc

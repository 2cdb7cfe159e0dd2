// Stack effects, and how they combine.
#pragma once

#include <algorithm>
#include <cstdint>

namespace ingot::yon {

/// `( inputs -- outputs )`: code with it touches no value below its inputs, though on some paths it
/// may leave the deepest of them alone. The default is that of no code.
struct Effect {
  uint32_t inputs = 0;
  /// 0 unless it returns.
  uint32_t outputs = 0;
  bool returns = true;
  /// If not, the counts are 0 and the code needs the real stack.
  bool isStatic = true;

  static Effect dynamic(bool returns = true) { return {.returns = returns, .isStatic = false}; }
  static Effect never(uint32_t inputs = 0) { return {.inputs = inputs, .returns = false}; }

  bool operator==(const Effect&) const = default;

  int64_t growth() const { return int64_t{outputs} - inputs; }
  /// Whether repeating it any number of times needs just its inputs.
  bool isBalanced() const { return isStatic && (!returns || growth() == 0); }

  /// Of this code followed by the other.
  Effect then(Effect next) const {
    if (!returns)
      return *this;
    if (!isStatic || !next.isStatic)
      return dynamic(next.returns);
    const uint32_t between = std::max(outputs, next.inputs);
    const uint32_t needed = inputs + between - outputs;
    return next.returns ? Effect{needed, between - next.inputs + next.outputs} : never(needed);
  }

  /// Of code that runs either this or the other.
  Effect orElse(Effect other) const {
    if (!isStatic || !other.isStatic || (returns && other.returns && growth() != other.growth()))
      return dynamic(returns || other.returns);
    const uint32_t needed = std::max(inputs, other.inputs);
    return Effect{needed, needed}.then(returns ? *this : other);
  }
};

} // namespace ingot::yon

// Functions of floats. These are exact; ../rounded_functions.cpp has the rest.
#include "frontend/ir/primitive.h"
#include "runtime/abi/primitives.h"

#include <cmath>

namespace ingot::runtime {

extern "C" {

double ingot_float_floor(double x) {
  return std::floor(x);
}
double ingot_float_ceiling(double x) {
  return std::ceil(x);
}
double ingot_float_abs(double x) {
  return std::fabs(x);
}
double ingot_float_sqrt(double x) {
  return std::sqrt(x);
}
double ingot_float_copysign(double x, double y) {
  return std::copysign(x, y);
}
double ingot_float_fma(double x, double y, double z) {
  return std::fma(x, y, z);
}

double ingot_float_remainder(double x, double y) {
  constexpr double kIntegerLimit = 0x1p63;
  if (std::fabs(x) < kIntegerLimit && y >= 1 && y < kIntegerLimit) [[likely]] {
    auto dividend = static_cast<int64_t>(x);
    auto divisor = static_cast<int64_t>(y);
    if (static_cast<double>(dividend) == x && static_cast<double>(divisor) == y) [[likely]]
      return std::copysign(static_cast<double>(dividend % divisor), x);
  }
  return std::fmod(x, y);
}

int64_t ingot_float_to_index(double x) {
  // Adding 2^52 rounds to an integer and leaves it in the low bits, with no undefined cases.
  constexpr double kShift = 0x1p52;
  double shifted = x + kShift;
  uint64_t index = std::bit_cast<uint64_t>(shifted) - std::bit_cast<uint64_t>(kShift);
  return index <= ir::kMaxIndex && shifted - kShift == x ? static_cast<int64_t>(index) : -1;
}

} // extern "C"

} // namespace ingot::runtime

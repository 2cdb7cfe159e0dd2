// The exponential and trigonometric functions, where the result is complex.
#include "runtime/abi/primitives.h"
#include "runtime/builtins/numbers/complex.h"

#include <cmath>

namespace ingot::runtime {

using abi::Value;

namespace {

/// The C library takes the side of a branch cut from the sign of a zero. By the formulas of R7RS, a
/// real above 1 belongs to the lower side of the cut of asin and acos, and one below -1 to the
/// upper.
FloatComplex besideRealCut(Value number) {
  FloatComplex point = toFloatComplex(number);
  return isComplex(number) ? point : FloatComplex(point.real(), std::copysign(0.0, -point.real()));
}

/// Likewise, an exact point above i belongs to the right of the cut of atan, and one below -i to
/// the left.
FloatComplex besideImaginaryCut(Value number) {
  FloatComplex point = toFloatComplex(number);
  bool isOnCut = realPartOf(number) == kZero && std::abs(point.imag()) > 1;
  return isOnCut ? FloatComplex(std::copysign(0.0, point.imag()), point.imag()) : point;
}

} // namespace

extern "C" Value ingot_complex_exp(Value number) {
  return makeComplex(std::exp(toFloatComplex(number)));
}

extern "C" Value ingot_complex_sin(Value number) {
  return makeComplex(std::sin(toFloatComplex(number)));
}

extern "C" Value ingot_complex_cos(Value number) {
  return makeComplex(std::cos(toFloatComplex(number)));
}

extern "C" Value ingot_complex_tan(Value number) {
  return makeComplex(std::tan(toFloatComplex(number)));
}

extern "C" Value ingot_complex_asin(Value number) {
  return makeComplex(std::asin(besideRealCut(number)));
}

extern "C" Value ingot_complex_acos(Value number) {
  return makeComplex(std::acos(besideRealCut(number)));
}

extern "C" Value ingot_complex_atan(Value number) {
  return makeComplex(std::atan(besideImaginaryCut(number)));
}

} // namespace ingot::runtime

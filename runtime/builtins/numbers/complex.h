// Arithmetic in which at least one operand is complex, and the other is any number.
#pragma once

#include "runtime/builtins/numbers/tower.h"

#include <complex>

namespace ingot::runtime {

using FloatComplex = std::complex<double>;

[[gnu::always_inline]] inline FloatComplex toFloatComplex(abi::Value number) {
  return {realToFloat(realPartOf(number)), realToFloat(imaginaryPartOf(number))};
}

inline abi::Value makeComplex(FloatComplex number) {
  return makeComplex(number.real(), number.imag());
}

abi::Value addComplex(abi::Value left, abi::Value right);
abi::Value subtractComplex(abi::Value left, abi::Value right);
abi::Value multiplyComplex(abi::Value left, abi::Value right);
/// If both are exact, the divisor must not be zero.
abi::Value divideComplex(abi::Value dividend, abi::Value divisor);

/// The square of the magnitude of an exact number.
abi::Value exactNorm(abi::Value number);

} // namespace ingot::runtime

// The rarer functions of C's <math.h>. As those of rounded_functions.cpp, they are not inlined.
#include "runtime/abi/primitives.h"

#include <algorithm>
#include <climits>
#include <cmath>

namespace ingot::runtime {

extern "C" {

double ingot_float_exp2(double x) {
  return std::exp2(x);
}

double ingot_float_expm1(double x) {
  return std::expm1(x);
}

double ingot_float_log1p(double x) {
  return std::log1p(x);
}

double ingot_float_log2(double x) {
  return std::log2(x);
}

double ingot_float_log10(double x) {
  return std::log10(x);
}

double ingot_float_logb(double x) {
  return std::logb(x);
}

double ingot_float_cbrt(double x) {
  return std::cbrt(x);
}

double ingot_float_sinh(double x) {
  return std::sinh(x);
}

double ingot_float_cosh(double x) {
  return std::cosh(x);
}

double ingot_float_tanh(double x) {
  return std::tanh(x);
}

double ingot_float_asinh(double x) {
  return std::asinh(x);
}

double ingot_float_acosh(double x) {
  return std::acosh(x);
}

double ingot_float_atanh(double x) {
  return std::atanh(x);
}

double ingot_float_tgamma(double x) {
  return std::tgamma(x);
}

double ingot_float_erf(double x) {
  return std::erf(x);
}

double ingot_float_erfc(double x) {
  return std::erfc(x);
}

double ingot_float_lgamma(double x) {
  // Plain `lgamma` writes the sign to a global.
  int sign = 0;
  return lgamma_r(x, &sign);
}

double ingot_float_nextafter(double x, double y) {
  return std::nextafter(x, y);
}

double ingot_float_ldexp(double x, int64_t exponent) {
  return std::ldexp(x, static_cast<int>(std::clamp<int64_t>(exponent, INT_MIN, INT_MAX)));
}

double ingot_float_jn(int64_t order, double x) {
  return jn(static_cast<int>(order), x);
}

double ingot_float_yn(int64_t order, double x) {
  return yn(static_cast<int>(order), x);
}

double ingot_float_remquo_rest(double x, double y) {
  int bits = 0;
  return std::remquo(x, y, &bits);
}

int64_t ingot_float_remquo_bits(double x, double y) {
  int bits = 0;
  std::remquo(x, y, &bits);
  return bits;
}

} // extern "C"

} // namespace ingot::runtime

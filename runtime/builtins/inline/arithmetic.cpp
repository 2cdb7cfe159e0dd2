// Arithmetic on machine numbers. Each of these becomes about one instruction.

#include "runtime/abi/primitives.h"

namespace ingot::runtime {
extern "C" {

double ingot_float_add(double left, double right) {
  return left + right;
}
double ingot_float_subtract(double left, double right) {
  return left - right;
}
double ingot_float_multiply(double left, double right) {
  return left * right;
}
double ingot_float_divide(double left, double right) {
  return left / right;
}
double ingot_float_negate(double number) {
  return -number;
}

bool ingot_float_equal(double left, double right) {
  return left == right;
}
bool ingot_float_less(double left, double right) {
  return left < right;
}
bool ingot_float_less_or_equal(double left, double right) {
  return left <= right;
}

int64_t ingot_fixnum_add(int64_t left, int64_t right) {
  return left + right;
}
int64_t ingot_fixnum_subtract(int64_t left, int64_t right) {
  return left - right;
}
int64_t ingot_fixnum_multiply(int64_t left, int64_t right) {
  return left * right;
}

bool ingot_fixnum_equal(int64_t left, int64_t right) {
  return left == right;
}
bool ingot_fixnum_less(int64_t left, int64_t right) {
  return left < right;
}
bool ingot_fixnum_less_or_equal(int64_t left, int64_t right) {
  return left <= right;
}

bool ingot_fixnum_in_bounds(int64_t index, int64_t length) {
  return static_cast<uint64_t>(index) < static_cast<uint64_t>(length);
}

double ingot_fixnum_to_float(int64_t number) {
  return static_cast<double>(number);
}

} // extern "C"
} // namespace ingot::runtime

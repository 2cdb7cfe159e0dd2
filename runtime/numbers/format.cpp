// Numbers as text, in the syntax of R7RS.
#include "runtime/abi/primitives.h"
#include "runtime/numbers/decimal_digits.h"
#include "runtime/numbers/numbers.h"
#include "runtime/numbers/tower.h"
#include "runtime/objects/arrays.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace ingot::runtime {

using abi::Value;

namespace {

/// Puts a point after the first `wholeCount` digits, with zeros so that each side has a digit.
std::string placePoint(std::string digits, int64_t wholeCount) {
  if (wholeCount <= 0)
    return "0." + std::string(-wholeCount, '0') + digits;
  if (wholeCount >= std::ssize(digits))
    digits.resize(wholeCount + 1, '0');
  return digits.insert(wholeCount, 1, '.');
}

std::string formatDecimal(double magnitude) {
  constexpr int kLeastPlainExponent = -7;
  constexpr int kMostPlainExponent = 20;

  std::array<char, 32> buffer;
  char* end =
      std::to_chars(buffer.begin(), buffer.end(), magnitude, std::chars_format::scientific).ptr;
  char* marker = std::find(buffer.begin(), end, 'e');
  int exponent = 0;
  std::from_chars(marker[1] == '+' ? marker + 2 : marker + 1, end, exponent);

  // Mostly the point, which is the second character, need only move among the digits.
  if (exponent >= 0 && exponent + 2 < marker - buffer.begin()) {
    *std::shift_left(buffer.begin() + 1, buffer.begin() + 2 + exponent, 1) = '.';
    return {buffer.begin(), marker};
  }
  std::string digits(buffer.begin(), marker);
  std::erase(digits, '.');
  if (exponent > kLeastPlainExponent && exponent <= kMostPlainExponent)
    return placePoint(digits, exponent + 1);
  return placePoint(digits, 1) + (exponent > 0 ? "e+" : "e") + std::to_string(exponent);
}

/// Only decimals can have an exponent. This adds places until the nearest text reads back.
std::string formatPositional(double magnitude, unsigned radix) {
  Value exact = floatToRational(magnitude);
  Value denominator = denominatorOf(exact);
  Value half = divideIntegers(denominator, Value::fixnum(2)).quotient;
  Value scale = kOne;
  for (int64_t places = 0;; ++places) {
    Value scaled = multiplyIntegers(numeratorOf(exact), scale);
    Value nearest = divideIntegers(addIntegers(scaled, half), denominator).quotient;
    if (quotientToFloat(nearest, scale) == magnitude) {
      std::string digits = formatInteger(nearest, radix);
      return placePoint(digits, std::ssize(digits) - places);
    }
    scale = multiplyIntegers(scale, Value::fixnum(radix));
  }
}

std::string formatFloat(double number, unsigned radix) {
  if (std::isnan(number))
    return "+nan.0";
  if (std::isinf(number))
    return number > 0 ? "+inf.0" : "-inf.0";
  double magnitude = std::abs(number);
  std::string text = radix == 10 ? formatDecimal(magnitude) : formatPositional(magnitude, radix);
  if (std::signbit(number))
    text.insert(0, 1, '-');
  return text;
}

std::string formatComplex(Value real, Value imaginary, unsigned radix) {
  std::string text = real == kZero ? "" : formatNumber(real, radix);
  std::string coefficient = formatNumber(imaginary, radix);
  if (!coefficient.starts_with('+') && !coefficient.starts_with('-'))
    coefficient.insert(0, 1, '+');
  if (coefficient == "+1" || coefficient == "-1")
    coefficient.pop_back();
  return text + coefficient + 'i';
}

Value textOfAscii(std::string_view ascii) {
  abi::Text* text = allocateText(ascii.size());
  std::ranges::copy(ascii, text->items());
  return valueOf(text);
}

} // namespace

std::string formatNumber(Value number, unsigned radix) {
  switch (abi::kindOf(number)) {
  case Kind::Float:
    return formatFloat(floatOf(number), radix);
  case Kind::Ratio:
    return formatInteger(numeratorOf(number), radix) + '/' +
           formatInteger(denominatorOf(number), radix);
  case Kind::Complex:
    return formatComplex(realPartOf(number), imaginaryPartOf(number), radix);
  default:
    return formatInteger(number, radix);
  }
}

extern "C" Value ingot_number_to_text(Value number, int64_t radix) {
  if (number.isFixnum() && radix == 10)
    return textOfAscii(DecimalDigits(number.asFixnum()).view());
  return textOfAscii(formatNumber(number, radix));
}

} // namespace ingot::runtime

// From the syntax of a number to its value.
#include "runtime/abi/primitives.h"
#include "runtime/numbers/numbers.h"
#include "runtime/numbers/tower.h"
#include "runtime/objects/arrays.h"
#include "runtime/objects/strings.h"

#include <array>
#include <cstdlib>

namespace ingot::runtime {

using abi::Value;

namespace {

Value makeReal(const reader::RealSyntax& real, unsigned radix) {
  if (std::optional<double> number = reader::asFloat({.radix = radix, .first = real}))
    return makeFloat(*number);

  Value numerator = parseInteger(std::string(real.whole).append(real.fraction), radix);
  Value denominator = real.denominator.empty() ? kOne : parseInteger(real.denominator, radix);
  int64_t exponent = real.exponent - std::ssize(real.fraction);
  Value& scaled = exponent < 0 ? denominator : numerator;
  scaled = multiplyIntegers(scaled, raiseInteger(Value::fixnum(radix), std::abs(exponent)));

  if (real.isExact)
    return divideRationals(real.isNegative ? negateInteger(numerator) : numerator, denominator);
  double magnitude = denominator == kZero ? integerToFloat(numerator) / 0.0
                                          : quotientToFloat(numerator, denominator);
  return makeFloat(real.isNegative ? -magnitude : magnitude);
}

Value parse(std::string_view text, int64_t radix) {
  std::optional<reader::NumberSyntax> syntax = reader::parseNumber(text, radix);
  return syntax ? makeNumber(*syntax) : abi::kAbsent;
}

} // namespace

Value makeNumber(const reader::NumberSyntax& syntax) {
  if (std::optional<int64_t> fixnum = reader::asFixnum(syntax))
    return Value::fixnum(*fixnum);
  if (std::optional<double> real = reader::asFloat(syntax))
    return makeFloat(*real);
  Value first = makeReal(syntax.first, syntax.radix);
  switch (syntax.form) {
  case reader::NumberSyntax::Form::Real:
    return first;
  case reader::NumberSyntax::Form::Rectangular:
    return makeRectangular(first, makeReal(syntax.second, syntax.radix));
  case reader::NumberSyntax::Form::Polar:
    return makePolar(first, makeReal(syntax.second, syntax.radix));
  }
}

extern "C" Value ingot_parse_number(Value string, int64_t radix) {
  return parse(viewString(string), radix);
}

extern "C" Value ingot_text_to_number(Value text, int64_t radix) {
  constexpr char32_t kLastAscii = 0x7f;
  const std::u32string_view codePoints = codePointsOf(text);
  // Most numbers need no memory from the system.
  std::array<char, 32> shortBytes; // NOLINT(*-member-init)
  std::string longBytes;
  if (codePoints.size() > shortBytes.size())
    longBytes.resize(codePoints.size());
  char* bytes = longBytes.empty() ? shortBytes.data() : longBytes.data();
#pragma clang loop vectorize(disable)
  for (size_t index = 0; index < codePoints.size(); ++index) {
    if (codePoints[index] > kLastAscii)
      return abi::kAbsent;
    bytes[index] = static_cast<char>(codePoints[index]);
  }
  return parse({bytes, codePoints.size()}, radix);
}

} // namespace ingot::runtime

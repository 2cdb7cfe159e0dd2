// A recursive descent over the grammar of numbers in section 7.1.1 of R7RS.
#include "frontend/reader/number_syntax.h"

#include "frontend/ir/kind.h"
#include "frontend/support/digits.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <string>

namespace ingot::reader {
namespace {

/// Larger exponents are read as this one, which no count of digits can bring back into range.
constexpr int64_t kSaturatedExponent = int64_t{1} << 56;
/// A few characters must not be able to ask for minutes of arithmetic.
constexpr int64_t kMaxExactExponent = 10'000'000;

constexpr char lowered(char character) {
  return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a')
                                              : character;
}

bool isZero(std::string_view digits) {
  return digits.find_first_not_of('0') == std::string_view::npos;
}

bool hasValue(const RealSyntax& real) {
  if (!real.isExact)
    return true;
  return real.form == RealSyntax::Form::Finite && std::abs(real.exponent) <= kMaxExactExponent &&
         (real.denominator.empty() || !isZero(real.denominator));
}

class NumberParser {
public:
  NumberParser(std::string_view text, unsigned radix) : rest_(text), number_{.radix = radix} {}

  // number = prefix complex
  std::optional<NumberSyntax> number() {
    if (!prefix() || !complex() || !rest_.empty())
      return std::nullopt;
    if (isExact_) {
      number_.first.isExact = *isExact_;
      if (number_.form != NumberSyntax::Form::Real)
        number_.second.isExact = *isExact_;
    }
    if (!hasValue(number_.first) || !hasValue(number_.second))
      return std::nullopt;
    // Only the angle zero has a rational sine and cosine.
    if (isExact_ == true && number_.form == NumberSyntax::Form::Polar &&
        !(isZero(number_.second.whole) && isZero(number_.second.fraction)))
      return std::nullopt;
    return number_;
  }

private:
  // prefix = [radix] [exactness] | exactness radix
  bool prefix() {
    bool hasRadix = false;
    while (accept("#")) {
      if (!isExact_ && accept("e"))
        isExact_ = true;
      else if (!isExact_ && accept("i"))
        isExact_ = false;
      else if (!hasRadix && radix())
        hasRadix = true;
      else
        return false;
    }
    return true;
  }

  // radix = 'b' | 'o' | 'd' | 'x' | digits 'r'
  bool radix() {
    if (accept("b"))
      number_.radix = 2;
    else if (accept("o"))
      number_.radix = 8;
    else if (accept("d"))
      number_.radix = 10;
    else if (accept("x"))
      number_.radix = 16;
    else
      return statedRadix();
    return true;
  }

  bool statedRadix() {
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), number_.radix);
    rest_ = {end, rest_.end()};
    return error == std::errc() && number_.radix >= kMinRadix && number_.radix <= kMaxRadix &&
           accept("r");
  }

  // complex = real | real '@' real | [real] imaginary
  bool complex() {
    std::string_view start = rest_;
    if (real(number_.first)) {
      if (rest_.empty())
        return true;
      if (accept("@")) {
        number_.form = NumberSyntax::Form::Polar;
        return real(number_.second);
      }
      if (imaginary())
        return true;
    }
    rest_ = start;
    number_.first = {.whole = "0"};
    return imaginary();
  }

  // imaginary = sign 'i' | real 'i', where the real has a sign
  bool imaginary() {
    if (!rest_.starts_with('+') && !rest_.starts_with('-'))
      return false;
    number_.form = NumberSyntax::Form::Rectangular;
    if (rest_.size() == 2)
      number_.second = {.isNegative = minusSign(), .whole = "1"};
    else if (!real(number_.second))
      return false;
    return accept("i");
  }

  // real = sign 'inf.0' | sign 'nan.0' | [sign] digits ['/' digits] | [sign] decimal width
  bool real(RealSyntax& real) {
    real = {.isNegative = rest_.starts_with('-')};
    if (accept("+inf.0") || accept("-inf.0"))
      real.form = RealSyntax::Form::Infinity;
    else if (accept("+nan.0") || accept("-nan.0"))
      real.form = RealSyntax::Form::NotANumber;
    if (real.form != RealSyntax::Form::Finite) {
      real.isExact = false;
      return true;
    }
    minusSign();
    real.whole = digits();
    if (!accept("/"))
      return decimal(real) && width(real);
    real.denominator = digits();
    return !real.whole.empty() && !real.denominator.empty();
  }

  // decimal = [digits] ['.' [digits]] [marker [sign] digits], with a digit before the marker
  bool decimal(RealSyntax& real) {
    if (accept(".")) {
      real.isExact = false;
      real.fraction = digits();
    }
    if (real.whole.empty() && real.fraction.empty())
      return false;
    if (number_.radix != 10 || !exponentMarker())
      return true;
    real.isExact = false;
    bool isNegative = minusSign();
    std::string_view exponent = digits();
    for (char digit : exponent)
      real.exponent = std::min((real.exponent * 10) + digitValue(digit), kSaturatedExponent);
    if (isNegative)
      real.exponent = -real.exponent;
    return !exponent.empty();
  }

  // width = ['|' digits]
  bool width(RealSyntax& real) {
    if (number_.radix != 10 || !accept("|"))
      return true;
    real.isExact = false;
    return !digits().empty();
  }

  bool exponentMarker() {
    return accept("e") || accept("s") || accept("f") || accept("d") || accept("l");
  }

  /// Takes a sign, if there is one.
  bool minusSign() { return !accept("+") && accept("-"); }

  std::string_view digits() {
    size_t count = 0;
    while (count < rest_.size() && digitValue(rest_[count]) < number_.radix)
      ++count;
    std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  /// Takes a word in either case, if it comes next.
  bool accept(std::string_view word) {
    if (!std::ranges::equal(rest_.substr(0, word.size()), word, {}, lowered))
      return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  std::string_view rest_;
  NumberSyntax number_;
  /// What the prefix says.
  std::optional<bool> isExact_;
};

/// The usual number, which spares the parser: ['-'] digits ['.' [digits]], in decimal.
std::optional<NumberSyntax> parsePlainDecimal(std::string_view text) {
  const auto takeDigits = [&] {
    const auto isDigit = [](char character) { return character >= '0' && character <= '9'; };
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
    text.remove_prefix(digits.size());
    return digits;
  };
  const bool isNegative = text.starts_with('-');
  text.remove_prefix(isNegative ? 1 : 0);
  const std::string_view whole = takeDigits();
  const bool hasPoint = text.starts_with('.');
  text.remove_prefix(hasPoint ? 1 : 0);
  const std::string_view fraction = takeDigits();
  if (whole.empty() || !text.empty())
    return std::nullopt;
  return NumberSyntax{.first = {
                          .isExact = !hasPoint,
                          .isNegative = isNegative,
                          .whole = whole,
                          .fraction = fraction,
                      }};
}

/// So many decimal digits are sure to fit a fixnum.
constexpr size_t kFewDigits = 18;

int64_t appendDigits(int64_t value, std::string_view digits) {
  for (const char digit : digits)
    value = (value * 10) + (digit - '0');
  return value;
}

/// The magnitude of a finite decimal.
double roundDecimal(const RealSyntax& real) {
  // Where the digits and the power of ten are both exact as doubles, one operation rounds
  // correctly (Clinger, "How to Read Floating Point Numbers Accurately").
  static constexpr std::array kPowersOfTen = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                              1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                              1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  constexpr size_t kExactDigits = std::numeric_limits<double>::digits10;
  const int64_t exponent = real.exponent - std::ssize(real.fraction);
  if (real.whole.size() + real.fraction.size() <= kExactDigits &&
      std::abs(exponent) < std::ssize(kPowersOfTen)) {
    const auto digits =
        static_cast<double>(appendDigits(appendDigits(0, real.whole), real.fraction));
    return exponent < 0 ? digits / kPowersOfTen[-exponent] : digits * kPowersOfTen[exponent];
  }

  std::string text(real.whole);
  text += real.fraction;
  text += 'e';
  text += std::to_string(exponent);
  double magnitude = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), magnitude).ec == std::errc())
    return magnitude;
  // This is slower, but rounds what is out of range. With no point, no locale matters.
  return std::strtod(text.c_str(), nullptr);
}

} // namespace

unsigned digitValue(char character) {
  if (character >= '0' && character <= '9')
    return character - '0';
  char letter = lowered(character);
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 10 : kMaxRadix;
}

std::optional<NumberSyntax> parseNumber(std::string_view text, unsigned radix) {
  // Most words are not numbers, as their first character shows.
  const char first = text.empty() ? ' ' : text.front();
  if (digitValue(first) >= radix && first != '#' && first != '+' && first != '-' && first != '.')
    return std::nullopt;
  if (radix == 10) {
    if (std::optional<NumberSyntax> plain = parsePlainDecimal(text))
      return plain;
  }
  return NumberParser(text, radix).number();
}

std::optional<int64_t> asFixnum(const NumberSyntax& number) {
  const std::optional<__int128> value = asInteger(number);
  if (!value || *value < kMinFixnum || *value > kMaxFixnum)
    return std::nullopt;
  return static_cast<int64_t>(*value);
}

std::optional<__int128> asInteger(const NumberSyntax& number) {
  const RealSyntax& real = number.first;
  if (number.form != NumberSyntax::Form::Real || !real.isExact || !real.fraction.empty() ||
      !real.denominator.empty() || real.exponent != 0)
    return std::nullopt;
  const std::optional<__int128> magnitude =
      number.radix == 10 && real.whole.size() <= kFewDigits
          ? appendDigits(0, real.whole)
          : valueOfDigits(real.whole, static_cast<int>(number.radix));
  return magnitude && real.isNegative ? -*magnitude : magnitude;
}

std::optional<double> asFloat(const NumberSyntax& number) {
  const RealSyntax& real = number.first;
  if (number.form != NumberSyntax::Form::Real || real.isExact)
    return std::nullopt;
  if (real.form == RealSyntax::Form::NotANumber)
    return std::numeric_limits<double>::quiet_NaN();
  double magnitude = std::numeric_limits<double>::infinity();
  if (real.form == RealSyntax::Form::Finite) {
    if (number.radix != 10 || !real.denominator.empty())
      return std::nullopt;
    magnitude = roundDecimal(real);
  }
  return real.isNegative ? -magnitude : magnitude;
}

} // namespace ingot::reader

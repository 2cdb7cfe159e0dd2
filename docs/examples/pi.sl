// Prints the first 200 decimals of pi and how often each digit occurs in them.
//
//   ingot run pi.sl
//
// It uses Machin's formula, pi = 16 atan(1/5) - 4 atan(1/239), on integers with 210 digits.

function power(base, exponent) {
  result = 1;
  while (exponent > 0) {
    result = result * base;
    exponent = exponent - 1;
  }
  return result;
}

function remainder(a, b) {
  return a - a / b * b;
}

// atan(1/x) times `one`, from its series.
function inverseArctangent(x, one) {
  sum = 0;
  term = one / x;
  divisor = 1;
  while (term != 0) {
    sum = sum + term / divisor;
    term = 0 - term / (x * x);
    divisor = divisor + 2;
  }
  return sum;
}

// An object with the keys 0 to count - 1 is an array.
function decimalsOfPi(count) {
  spare = power(10, 10);
  one = power(10, count) * spare;
  pi = (16 * inverseArctangent(5, one) - 4 * inverseArctangent(239, one)) / spare;
  digits = new();
  digits.length = count;
  while (count > 0) {
    count = count - 1;
    digits[count] = remainder(pi, 10);
    pi = pi / 10;
  }
  return digits;
}

function printRows(digits, width) {
  row = "3.";
  i = 0;
  while (i < digits.length) {
    row = row + digits[i];
    i = i + 1;
    if (remainder(i, width) == 0) {
      println(row);
      row = "  ";
    }
  }
}

function barOf(digits, digit) {
  bar = "";
  i = 0;
  while (i < digits.length) {
    if (digits[i] == digit) { bar = bar + "#"; }
    i = i + 1;
  }
  return bar;
}

function main() {
  digits = decimalsOfPi(200);
  printRows(digits, 50);
  digit = 0;
  while (digit < 10) {
    println(digit + " " + barOf(digits, digit));
    digit = digit + 1;
  }
}

// A loop of integer additions, each of which could overflow. summing.scm is its twin.
function sumTo(n) {
  sum = 0;
  i = 0;
  while (i <= n) {
    sum = sum + i;
    i = i + 1;
  }
  return sum;
}

function main() {
  println(sumTo(1000000000));
}

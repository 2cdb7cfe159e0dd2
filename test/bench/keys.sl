// Fills and reads the integer keys of one object: in order, backwards and far apart. If stdin holds
// a line, there are four times as many keys, which should take about four times as long.
function fillAndSum(count, first, step) {
  table = new();
  i = 0;
  while (i < count) {
    table[first + i * step] = i;
    i = i + 1;
  }
  sum = 0;
  i = 0;
  while (i < count) {
    sum = sum + table[first + i * step];
    i = i + 1;
  }
  return sum;
}

function main() {
  count = 1000000;
  if (readln() != "") { count = 4 * count; }
  println(fillAndSum(count, 0, 1));
  println(fillAndSum(count, count, 0 - 1));
  println(fillAndSum(count, 7, 1000003));
}

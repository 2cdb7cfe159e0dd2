/* The twin of diffusion.lox. */
#include <stdio.h>
#include <stdlib.h>

static double** plate(long n) {
  double** rows = malloc(n * sizeof *rows);
  for (long i = 0; i < n; i++) {
    rows[i] = malloc(n * sizeof **rows);
    for (long j = 0; j < n; j++)
      rows[i][j] = i == 0 ? 100 : 1;
  }
  return rows;
}

static void step(double** from, double** to, long n) {
  for (long i = 1; i < n - 1; i++)
    for (long j = 1; j < n - 1; j++)
      to[i][j] = (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]) / 4;
}

int main(void) {
  long n, steps;
  if (scanf("%ld %ld", &n, &steps) != 2)
    return 1;
  double** now = plate(n);
  double** next = plate(n);
  for (long t = 0; t < steps; t++) {
    step(now, next, n);
    double** old = now;
    now = next;
    next = old;
  }
  printf("%ld\n", (long)(1000000 * now[20][50]));
}

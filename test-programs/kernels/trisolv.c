// The solution of L x = b by forward substitution, where L is lower triangular.
#include "kernel.h"

#ifndef N
#define N 700
#endif
#ifndef STEPS
#define STEPS 388
#endif

KERNEL void trisolv(int n, double l[n][n], double b[n], double x[n]) {
  for (int i = 0; i < n; i++) {
    double rest = b[i];
    for (int j = 0; j < i; j++)
      rest -= l[i][j] * x[j];
    x[i] = rest / l[i][i];
  }
}

int main(void) {
  void *l = dominant(N);
  void *b = reals(N, 0.1, 1);
  void *x = zeros(N, sizeof(double));
  for (int step = 0; step < STEPS; step++)
    trisolv(N, l, b, x);
  PRINT(x, N, double);
  return 0;
}

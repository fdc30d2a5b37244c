// The general product of a matrix and a vector, y = alpha A x + beta y.
#include "kernel.h"

#ifndef N
#define N 700
#endif
#ifndef STEPS
#define STEPS 175
#endif

KERNEL void gemv(int n, double alpha, double beta, double a[n][n], double x[n], double y[n]) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < n; j++)
      sum += a[i][j] * x[j];
    y[i] = alpha * sum + beta * y[i];
  }
}

int main(void) {
  void *a = reals(N * N, 0.1, 1);
  void *x = reals(N, 0.1, 1);
  void *y = reals(N, 0.1, 1);
  for (int step = 0; step < STEPS; step++)
    gemv(N, 1.3, 0.7, a, x, y);
  PRINT(y, N, double);
  return 0;
}

// The operator of the normal equations, y = A' (A x).
#include "kernel.h"

#ifndef N
#define N 700
#endif
#ifndef STEPS
#define STEPS 74
#endif

KERNEL void atax(int n, double a[n][n], double x[n], double ax[n], double y[n]) {
  for (int i = 0; i < n; i++) {
    ax[i] = 0;
    for (int j = 0; j < n; j++)
      ax[i] += a[i][j] * x[j];
  }
  for (int i = 0; i < n; i++) {
    y[i] = 0;
    for (int j = 0; j < n; j++)
      y[i] += a[j][i] * ax[j];
  }
}

int main(void) {
  void *a = reals(N * N, 0.1, 1);
  void *x = reals(N, 0.1, 1);
  void *ax = zeros(N, sizeof(double));
  void *y = zeros(N, sizeof(double));
  for (int step = 0; step < STEPS; step++)
    atax(N, a, x, ax, y);
  PRINT(ax, N, double);
  PRINT(y, N, double);
  return 0;
}

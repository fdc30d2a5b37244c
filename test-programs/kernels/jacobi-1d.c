// Jacobi's iteration for -u'' = f on a line, with fixed ends.
#include "kernel.h"

#ifndef N
#define N 166660
#endif
#ifndef STEPS
#define STEPS 580
#endif

KERNEL void jacobi_1d(int n, int steps, double f[n], double u[n], double next[n]) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      next[i] = 0.5 * (u[i - 1] + u[i + 1] + f[i]);
    for (int i = 1; i < n - 1; i++)
      u[i] = next[i];
  }
}

int main(void) {
  void *f = reals(N, 0.1, 1);
  void *u = reals(N, 0.1, 1);
  void *next = zeros(N, sizeof(double));
  jacobi_1d(N, STEPS, f, u, next);
  PRINT(u, N, double);
  return 0;
}

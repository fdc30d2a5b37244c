// Jacobi's iteration for Laplace's equation on a square, with a fixed boundary.
#include "kernel.h"

#ifndef N
#define N 500
#endif
#ifndef STEPS
#define STEPS 330
#endif

KERNEL void jacobi_2d(int n, int steps, double u[n][n], double next[n][n]) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        next[i][j] = 0.25 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        u[i][j] = next[i][j];
  }
}

int main(void) {
  void *u = reals(N * N, 0.1, 1);
  void *next = zeros(N * N, sizeof(double));
  jacobi_2d(N, STEPS, u, next);
  PRINT(u, N * N, double);
  return 0;
}

// Gauss-Seidel sweeps for Laplace's equation on a square: each point uses its newest neighbours.
#include "kernel.h"

#ifndef N
#define N 700
#endif
#ifndef STEPS
#define STEPS 42
#endif

KERNEL void seidel_2d(int n, int steps, double u[n][n]) {
  for (int t = 0; t < steps; t++)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        u[i][j] = 0.25 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]);
}

int main(void) {
  void *u = reals(N * N, 0.1, 1);
  seidel_2d(N, STEPS, u);
  PRINT(u, N * N, double);
  return 0;
}

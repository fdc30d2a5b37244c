// Explicit Euler steps of the heat equation in a cube, with a fixed boundary.
#include "kernel.h"

#ifndef N
#define N 60
#endif
#ifndef STEPS
#define STEPS 270
#endif

KERNEL void heat_3d(int n, int steps, double r, double u[n][n][n], double next[n][n][n]) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        for (int k = 1; k < n - 1; k++)
          next[i][j][k] =
              u[i][j][k] + r * (u[i - 1][j][k] + u[i + 1][j][k] + u[i][j - 1][k] + u[i][j + 1][k] +
                                u[i][j][k - 1] + u[i][j][k + 1] - 6 * u[i][j][k]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        for (int k = 1; k < n - 1; k++)
          u[i][j][k] = next[i][j][k];
  }
}

int main(void) {
  void *u = reals(N * N * N, 0.1, 1);
  void *next = zeros(N * N * N, sizeof(double));
  heat_3d(N, STEPS, 0.1, u, next);
  PRINT(u, N * N * N, double);
  return 0;
}

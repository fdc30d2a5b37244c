// Leapfrog steps of the wave equation on a square membrane whose speed varies from place to place.
#include "kernel.h"

#ifndef N
#define N 390
#endif
#ifndef STEPS
#define STEPS 310
#endif

KERNEL void wave_2d(int n, int steps, double c[n][n], double u[n][n], double v[n][n]) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        v[i][j] += c[i][j] * c[i][j] *
                   (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1] - 4 * u[i][j]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        u[i][j] += v[i][j];
  }
}

int main(void) {
  void *c = reals(N * N, 0.3, 0.6);
  void *u = reals(N * N, -1, 1);
  void *v = zeros(N * N, sizeof(double));
  wave_2d(N, STEPS, c, u, v);
  PRINT(u, N * N, double);
  PRINT(v, N * N, double);
  return 0;
}

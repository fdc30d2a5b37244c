// Yee's scheme for Maxwell's equations in a square conducting cavity, in the transverse magnetic
// mode.
#include "kernel.h"

#ifndef N
#define N 390
#endif
#ifndef STEPS
#define STEPS 260
#endif

KERNEL void fdtd_2d(int n, int steps, double courant, double ez[n][n], double hx[n][n],
                    double hy[n][n]) {
  for (int t = 0; t < steps; t++) {
    for (int i = 0; i < n - 1; i++)
      for (int j = 0; j < n - 1; j++)
        hx[i][j] -= courant * (ez[i][j + 1] - ez[i][j]);
    for (int i = 0; i < n - 1; i++)
      for (int j = 0; j < n - 1; j++)
        hy[i][j] += courant * (ez[i + 1][j] - ez[i][j]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        ez[i][j] += courant * (hy[i][j] - hy[i - 1][j] - hx[i][j] + hx[i][j - 1]);
  }
}

int main(void) {
  void *ez = reals(N * N, -1, 1);
  void *hx = zeros(N * N, sizeof(double));
  void *hy = zeros(N * N, sizeof(double));
  fdtd_2d(N, STEPS, 0.6, ez, hx, hy);
  PRINT(ez, N * N, double);
  PRINT(hx, N * N, double);
  PRINT(hy, N * N, double);
  return 0;
}

// Successive over-relaxation for Laplace's equation, on the two colours of a chessboard in turn.
#include "kernel.h"

#ifndef N
#define N 700
#endif
#ifndef STEPS
#define STEPS 122
#endif

KERNEL void red_black(int n, int steps, double omega, double u[n][n]) {
  for (int t = 0; t < steps; t++)
    for (int colour = 0; colour < 2; colour++)
      for (int i = 1; i < n - 1; i++)
        for (int j = 1 + (i + colour) % 2; j < n - 1; j += 2)
          u[i][j] +=
              omega * (0.25 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) - u[i][j]);
}

int main(void) {
  void *u = reals(N * N, 0.1, 1);
  red_black(N, STEPS, 1.5, u);
  PRINT(u, N * N, double);
  return 0;
}

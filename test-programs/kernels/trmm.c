// The product B = U B in place, where U is upper triangular.
#include "kernel.h"

#ifndef N
#define N 520
#endif

KERNEL void trmm(int n, double u[n][n], double b[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      b[i][j] *= u[i][i];
      for (int k = i + 1; k < n; k++)
        b[i][j] += u[i][k] * b[k][j];
    }
}

int main(void) {
  void *u = reals(N * N, 0.1, 1);
  void *b = reals(N * N, 0.1, 1);
  trmm(N, u, b);
  PRINT(b, N * N, double);
  return 0;
}

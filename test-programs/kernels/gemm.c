// The general matrix product C = alpha A B + beta C.
#include "kernel.h"

#ifndef N
#define N 430
#endif

KERNEL void gemm(int n, double alpha, double beta, double a[n][n], double b[n][n], double c[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      c[i][j] *= beta;
      for (int k = 0; k < n; k++)
        c[i][j] += alpha * a[i][k] * b[k][j];
    }
}

int main(void) {
  void *a = reals(N * N, 0.1, 1);
  void *b = reals(N * N, 0.1, 1);
  void *c = reals(N * N, 0.1, 1);
  gemm(N, 1.3, 0.7, a, b, c);
  PRINT(c, N * N, double);
  return 0;
}

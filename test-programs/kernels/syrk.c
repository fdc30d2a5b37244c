// The lower triangle of the symmetric update C = alpha A A' + beta C.
#include "kernel.h"

#ifndef N
#define N 540
#endif

KERNEL void syrk(int n, double alpha, double beta, double a[n][n], double c[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) {
      c[i][j] *= beta;
      for (int k = 0; k < n; k++)
        c[i][j] += alpha * a[i][k] * a[j][k];
    }
}

int main(void) {
  void *a = reals(N * N, 0.1, 1);
  void *c = reals(N * N, 0.1, 1);
  syrk(N, 1.3, 0.7, a, c);
  PRINT(c, N * N, double);
  return 0;
}

// A = L L' for a positive definite A, column by column, in its lower triangle.
#include "kernel.h"

#ifndef N
#define N 810
#endif

KERNEL void cholesky(int n, double a[n][n]) {
  for (int j = 0; j < n; j++) {
    for (int k = 0; k < j; k++)
      a[j][j] -= a[j][k] * a[j][k];
    a[j][j] = sqrt(a[j][j]);
    for (int i = j + 1; i < n; i++) {
      for (int k = 0; k < j; k++)
        a[i][j] -= a[i][k] * a[j][k];
      a[i][j] /= a[j][j];
    }
  }
}

int main(void) {
  void *a = dominant(N);
  cholesky(N, a);
  PRINT(a, N * N, double);
  return 0;
}

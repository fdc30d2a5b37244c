// A = L U in place, by Gaussian elimination without pivoting.
#include "kernel.h"

#ifndef N
#define N 650
#endif

KERNEL void lu(int n, double a[n][n]) {
  for (int k = 0; k < n; k++)
    for (int i = k + 1; i < n; i++) {
      a[i][k] /= a[k][k];
      for (int j = k + 1; j < n; j++)
        a[i][j] -= a[i][k] * a[k][j];
    }
}

int main(void) {
  void *a = dominant(N);
  lu(N, a);
  PRINT(a, N * N, double);
  return 0;
}

// A = Q R by the modified Gram-Schmidt process; Q replaces A.
#include "kernel.h"

#ifndef N
#define N 390
#endif

KERNEL void gram_schmidt(int n, double a[n][n], double r[n][n]) {
  for (int k = 0; k < n; k++) {
    double squares = 0;
    for (int i = 0; i < n; i++)
      squares += a[i][k] * a[i][k];
    r[k][k] = sqrt(squares);
    for (int i = 0; i < n; i++)
      a[i][k] /= r[k][k];
    for (int j = k + 1; j < n; j++) {
      r[k][j] = 0;
      for (int i = 0; i < n; i++)
        r[k][j] += a[i][k] * a[i][j];
      for (int i = 0; i < n; i++)
        a[i][j] -= r[k][j] * a[i][k];
    }
  }
}

int main(void) {
  void *a = dominant(N);
  void *r = zeros(N * N, sizeof(double));
  gram_schmidt(N, a, r);
  PRINT(a, N * N, double);
  PRINT(r, N * N, double);
  return 0;
}

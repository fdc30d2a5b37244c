// Two matrix products, D = (A B) C, with each element summed in a variable.
#include "kernel.h"

#ifndef N
#define N 350
#endif

KERNEL void two_products(int n, double a[n][n], double b[n][n], double c[n][n], double ab[n][n],
                         double d[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i][k] * b[k][j];
      ab[i][j] = sum;
    }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += ab[i][k] * c[k][j];
      d[i][j] = sum;
    }
}

int main(void) {
  void *a = reals(N * N, 0.1, 1);
  void *b = reals(N * N, 0.1, 1);
  void *c = reals(N * N, 0.1, 1);
  void *ab = zeros(N * N, sizeof(double));
  void *d = zeros(N * N, sizeof(double));
  two_products(N, a, b, c, ab, d);
  PRINT(ab, N * N, double);
  PRINT(d, N * N, double);
  return 0;
}

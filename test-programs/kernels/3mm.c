// Three matrix products, G = (A B) (C D).
#include "kernel.h"

#ifndef N
#define N 300
#endif

KERNEL void three_products(int n, double a[n][n], double b[n][n], double c[n][n], double d[n][n],
                           double ab[n][n], double cd[n][n], double g[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      ab[i][j] = 0;
      for (int k = 0; k < n; k++)
        ab[i][j] += a[i][k] * b[k][j];
    }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      cd[i][j] = 0;
      for (int k = 0; k < n; k++)
        cd[i][j] += c[i][k] * d[k][j];
    }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      g[i][j] = 0;
      for (int k = 0; k < n; k++)
        g[i][j] += ab[i][k] * cd[k][j];
    }
}

int main(void) {
  void *a = reals(N * N, 0.1, 1);
  void *b = reals(N * N, 0.1, 1);
  void *c = reals(N * N, 0.1, 1);
  void *d = reals(N * N, 0.1, 1);
  void *ab = zeros(N * N, sizeof(double));
  void *cd = zeros(N * N, sizeof(double));
  void *g = zeros(N * N, sizeof(double));
  three_products(N, a, b, c, d, ab, cd, g);
  PRINT(ab, N * N, double);
  PRINT(cd, N * N, double);
  PRINT(g, N * N, double);
  return 0;
}

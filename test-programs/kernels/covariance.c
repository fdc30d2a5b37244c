// The sample covariance of the columns of X, whose rows are observations.
#include "kernel.h"

#ifndef N
#define N 450
#endif

KERNEL void covariance(int n, double x[n][n], double mean[n], double c[n][n]) {
  for (int j = 0; j < n; j++) {
    mean[j] = 0;
    for (int i = 0; i < n; i++)
      mean[j] += x[i][j];
    mean[j] /= n;
  }
  for (int p = 0; p < n; p++)
    for (int q = 0; q <= p; q++) {
      c[p][q] = 0;
      for (int i = 0; i < n; i++)
        c[p][q] += (x[i][p] - mean[p]) * (x[i][q] - mean[q]);
      c[p][q] /= n - 1;
      c[q][p] = c[p][q];
    }
}

int main(void) {
  void *x = reals(N * N, 0.1, 1);
  void *mean = zeros(N, sizeof(double));
  void *c = zeros(N * N, sizeof(double));
  covariance(N, x, mean, c);
  PRINT(mean, N, double);
  PRINT(c, N * N, double);
  return 0;
}

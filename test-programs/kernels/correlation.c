// Pearson's correlation of the columns of X, which are first centred and scaled in place.
#include "kernel.h"

#ifndef N
#define N 390
#endif

KERNEL void correlation(int n, double x[n][n], double mean[n], double r[n][n]) {
  for (int j = 0; j < n; j++) {
    mean[j] = 0;
    for (int i = 0; i < n; i++)
      mean[j] += x[i][j];
    mean[j] /= n;
  }
  for (int j = 0; j < n; j++) {
    double squares = 0;
    for (int i = 0; i < n; i++) {
      x[i][j] -= mean[j];
      squares += x[i][j] * x[i][j];
    }
    double norm = sqrt(squares);
    for (int i = 0; i < n; i++)
      x[i][j] /= norm;
  }
  for (int p = 0; p < n; p++)
    for (int q = 0; q < n; q++) {
      double sum = 0;
      for (int i = 0; i < n; i++)
        sum += x[i][p] * x[i][q];
      r[p][q] = sum;
    }
}

int main(void) {
  void *x = reals(N * N, 0.1, 1);
  void *mean = zeros(N, sizeof(double));
  void *r = zeros(N * N, sizeof(double));
  correlation(N, x, mean, r);
  PRINT(mean, N, double);
  PRINT(x, N * N, double);
  PRINT(r, N * N, double);
  return 0;
}

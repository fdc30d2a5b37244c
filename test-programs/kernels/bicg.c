// The two products of a step of the biconjugate gradient method, q = A p and s = A' r.
#include "kernel.h"

#ifndef N
#define N 700
#endif
#ifndef STEPS
#define STEPS 28
#endif

KERNEL void bicg(int n, double a[n][n], double p[n], double r[n], double q[n], double s[n]) {
  for (int i = 0; i < n; i++) {
    q[i] = 0;
    s[i] = 0;
    for (int j = 0; j < n; j++) {
      q[i] += a[i][j] * p[j];
      s[i] += a[j][i] * r[j];
    }
  }
}

int main(void) {
  void *a = reals(N * N, 0.1, 1);
  void *p = reals(N, 0.1, 1);
  void *r = reals(N, 0.1, 1);
  void *q = zeros(N, sizeof(double));
  void *s = zeros(N, sizeof(double));
  for (int step = 0; step < STEPS; step++)
    bicg(N, a, p, r, q, s);
  PRINT(q, N, double);
  PRINT(s, N, double);
  return 0;
}

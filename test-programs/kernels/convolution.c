// A square image under an m by m filter, wherever the filter fits inside it.
#include "kernel.h"

#ifndef N
#define N 500
#endif
#ifndef STEPS
#define STEPS 25
#endif

KERNEL void convolution(int n, int m, double filter[m][m], double in[n][n], double out[n][n]) {
  for (int i = 0; i <= n - m; i++)
    for (int j = 0; j <= n - m; j++) {
      double sum = 0;
      for (int p = 0; p < m; p++)
        for (int q = 0; q < m; q++)
          sum += filter[p][q] * in[i + p][j + q];
      out[i][j] = sum;
    }
}

int main(void) {
  void *filter = reals(5 * 5, -1, 1);
  void *in = reals(N * N, 0.1, 1);
  void *out = zeros(N * N, sizeof(double));
  for (int step = 0; step < STEPS; step++)
    convolution(N, 5, filter, in, out);
  PRINT(out, N * N, double);
  return 0;
}

// The fewest multiplications for each run of a chain of matrices; the i-th is p[i] by p[i + 1].
#include "kernel.h"

#ifndef N
#define N 690
#endif

KERNEL void matrix_chain(int n, int p[n + 1], int cost[n][n]) {
  for (int span = 1; span < n; span++)
    for (int i = 0; i + span < n; i++) {
      int j = i + span;
      int least = INT32_MAX;
      for (int k = i; k < j; k++) {
        int split = cost[i][k] + cost[k + 1][j] + p[i] * p[k + 1] * p[j + 1];
        if (split < least)
          least = split;
      }
      cost[i][j] = least;
    }
}

int main(void) {
  void *p = integers(N + 1, 2, 60);
  void *cost = zeros(N * N, sizeof(int));
  matrix_chain(N, p, cost);
  PRINT(cost, N * N, int);
  return 0;
}

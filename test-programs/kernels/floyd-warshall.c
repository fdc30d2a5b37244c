// The lengths of the shortest paths between all pairs of vertices, by Floyd and Warshall.
#include "kernel.h"

#ifndef N
#define N 440
#endif

KERNEL void floyd_warshall(int n, int d[n][n]) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (d[i][k] + d[k][j] < d[i][j])
          d[i][j] = d[i][k] + d[k][j];
}

int main(void) {
  int(*d)[N] = integers(N * N, 1, 1000);
  for (int i = 0; i < N; i++)
    d[i][i] = 0;
  floyd_warshall(N, d);
  PRINT(d, N * N, int);
  return 0;
}

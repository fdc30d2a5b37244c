// The transitive closure of a directed graph, by Warshall.
#include "kernel.h"

#ifndef N
#define N 550
#endif

KERNEL void closure(int n, int reaches[n][n]) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        reaches[i][j] |= reaches[i][k] & reaches[k][j];
}

int main(void) {
  // Two edges from a vertex on average leave the closure neither empty nor full.
  int(*reaches)[N] = integers(N * N, 0, N - 1);
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      reaches[i][j] = reaches[i][j] < 2;
  closure(N, reaches);
  PRINT(reaches, N * N, int);
  return 0;
}

// The length of the longest common subsequence of every prefix of a and every prefix of b.
#include "kernel.h"

#ifndef N
#define N 1000
#endif
#ifndef STEPS
#define STEPS 24
#endif

KERNEL void lcs(int n, int a[n], int b[n], int length[n + 1][n + 1]) {
  for (int i = 0; i <= n; i++)
    length[i][0] = length[0][i] = 0;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++)
      if (a[i - 1] == b[j - 1])
        length[i][j] = length[i - 1][j - 1] + 1;
      else if (length[i - 1][j] >= length[i][j - 1])
        length[i][j] = length[i - 1][j];
      else
        length[i][j] = length[i][j - 1];
}

int main(void) {
  void *a = integers(N, 0, 3);
  void *b = integers(N, 0, 3);
  void *length = zeros((N + 1) * (N + 1), sizeof(int));
  for (int step = 0; step < STEPS; step++)
    lcs(N, a, b, length);
  PRINT(length, (N + 1) * (N + 1), int);
  return 0;
}

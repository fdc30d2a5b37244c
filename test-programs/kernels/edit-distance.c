// Levenshtein's distance between every prefix of a and every prefix of b.
#include "kernel.h"

#ifndef N
#define N 1000
#endif
#ifndef STEPS
#define STEPS 22
#endif

KERNEL void edit_distance(int n, int a[n], int b[n], int d[n + 1][n + 1]) {
  for (int i = 0; i <= n; i++)
    d[i][0] = d[0][i] = i;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++) {
      int least = d[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
      if (d[i - 1][j] + 1 < least)
        least = d[i - 1][j] + 1;
      if (d[i][j - 1] + 1 < least)
        least = d[i][j - 1] + 1;
      d[i][j] = least;
    }
}

int main(void) {
  void *a = integers(N, 0, 3);
  void *b = integers(N, 0, 3);
  void *d = zeros((N + 1) * (N + 1), sizeof(int));
  for (int step = 0; step < STEPS; step++)
    edit_distance(N, a, b, d);
  PRINT(d, (N + 1) * (N + 1), int);
  return 0;
}

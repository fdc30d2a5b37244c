// Nussinov's folding of RNA: most[i][j] is the most nested pairs among the bases from i to j.
// Bases are 0 to 3, and two of them pair if they add up to 3.
#include "kernel.h"

#ifndef N
#define N 890
#endif

KERNEL void nussinov(int n, int base[n], int most[n][n]) {
  for (int span = 1; span < n; span++)
    for (int i = 0; i + span < n; i++) {
      int j = i + span;
      most[i][j] = most[i + 1][j - 1] + (span > 1 && base[i] + base[j] == 3);
      for (int k = i; k < j; k++)
        if (most[i][k] + most[k + 1][j] > most[i][j])
          most[i][j] = most[i][k] + most[k + 1][j];
    }
}

int main(void) {
  void *base = integers(N, 0, 3);
  void *most = zeros(N * N, sizeof(int));
  nussinov(N, base, most);
  PRINT(most, N * N, int);
  return 0;
}

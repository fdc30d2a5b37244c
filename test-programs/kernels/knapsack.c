// The 0/1 knapsack problem: best[i][w] is the most that the first i items are worth within weight
// w.
#include "kernel.h"

#ifndef N
#define N 1000
#endif
#ifndef STEPS
#define STEPS 68
#endif

KERNEL void knapsack(int n, int weight[n], int value[n], int best[n + 1][n + 1]) {
  for (int w = 0; w <= n; w++)
    best[0][w] = 0;
  for (int i = 1; i <= n; i++)
    for (int w = 0; w <= n; w++) {
      best[i][w] = best[i - 1][w];
      if (weight[i - 1] <= w) {
        int with = best[i - 1][w - weight[i - 1]] + value[i - 1];
        if (with > best[i][w])
          best[i][w] = with;
      }
    }
}

int main(void) {
  void *weight = integers(N, 1, N / 10 + 2);
  void *value = integers(N, 1, 1000);
  void *best = zeros((N + 1) * (N + 1), sizeof(int));
  for (int step = 0; step < STEPS; step++)
    knapsack(N, weight, value, best);
  PRINT(best, (N + 1) * (N + 1), int);
  return 0;
}

// A filter with a finite impulse response: y[i] is the sum of h[k] x[i - k] over its taps.
#include "kernel.h"

#ifndef N
#define N 249990
#endif
#ifndef STEPS
#define STEPS 11
#endif

KERNEL void fir(int n, int taps, double h[taps], double x[n], double y[n]) {
  for (int i = taps - 1; i < n; i++) {
    y[i] = 0;
    for (int k = 0; k < taps; k++)
      y[i] += h[k] * x[i - k];
  }
}

int main(void) {
  int taps = N < 100 ? N / 2 : 51;
  void *h = reals(taps, -1, 1);
  void *x = reals(N, -1, 1);
  void *y = zeros(N, sizeof(double));
  for (int step = 0; step < STEPS; step++)
    fir(N, taps, h, x, y);
  PRINT(y, N, double);
  return 0;
}

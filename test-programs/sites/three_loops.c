// Three loops that do the same, the first two inside a fourth. A call of mark() ends each one's
// code, and their headers are named for.*, while.* and do.*.
#include <stdio.h>

#ifndef COUNT
#define COUNT 24
#endif
#ifndef STEP
#define STEP(a) a[i] = a[i] * 3 + i
#endif
#define CARRIED(a) (a[2 * i + 2] = a[i] * 3 + 1, a##2 [i] = a##3 [i] + i)
#define STRIDED(a) a[i * 3] ^= i * 5 + 1

unsigned x[999], x2[999], x3[999], y[999], y2[999], y3[999], z[999], z2[999], z3[999];
volatile int rounds = 2;

__attribute__((noinline)) void mark(void) { rounds = rounds; }

__attribute__((noinline)) void three(void) {
  long i;
outer:
  mark();
  for (i = 0; i < COUNT; i++)
    STEP(x);
  mark();
  i = 0;
  while (i < COUNT)
    STEP(y), i++;
  mark();
  if (rounds-- > 0)
    goto outer;
  mark();
  i = 0;
  do
    STEP(z);
  while (++i < COUNT);
  mark();
  rounds = 0;
}

int main(void) {
  three();
  unsigned sum = 0;
  for (int i = 0; i < 999; i++)
    sum = sum * 31 + x[i] + y[i] * 3 + z[i] * 5 + x2[i] + y2[i] + z2[i];
  printf("%x\n", sum);
}

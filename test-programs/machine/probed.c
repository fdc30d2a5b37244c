// Under -fstack-clash-protection the prologue of late() sinks below its early return, and probes
// the frame with a loop that overwrites R11. Stock keeps no value there, but a plan may. With an
// ALIGNMENT of a page or more, LLVM loses the sunken prologue altogether.
#include <stdio.h>

#define APART __attribute__((noinline))
#ifndef ALIGNMENT
#define ALIGNMENT 4
#endif

__attribute__((weak)) unsigned fill(unsigned *words, unsigned value) { return value; }

APART unsigned late(unsigned a, unsigned b, unsigned c, unsigned d, unsigned e) {
  unsigned f = b + c * a;
  unsigned g = f * d * e;
  if ((f ^ g) == 0)
    return 0;
  _Alignas(ALIGNMENT) unsigned large[10000];
  return fill(large, ((((f + e) ^ d) + c + b) + g) ^ a) + 1;
}

int main(int count, char **words) { printf("%u\n", late(count, count + 1, 3, 5, count + 6)); }

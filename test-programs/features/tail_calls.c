// Recursion that fits the stack only as tail calls, which stock makes of it.
#include "check.h"

__attribute__((noinline)) int is_odd(long number, long *steps);

__attribute__((noinline)) int is_even(long number, long *steps) {
  ++*steps;
  return number == 0 ? 1 : is_odd(number - 1, steps);
}

int is_odd(long number, long *steps) {
  *steps += 2;
  if (number == 0)
    return 0;
  __attribute__((musttail)) return is_even(number - 1, steps);
}

int main(void) {
  long steps = 0;
  CHECK(is_even(opaque(4000000), &steps) && steps == 6000001);
}

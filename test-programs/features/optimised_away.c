// Links only if the optimiser removes these calls, as stock's does: neither callee is defined.
#include "check.h"

void impossible(void);

// An inline definition, with no external one anywhere.
inline int twice(int value) { return 2 * value; }

int sum_of_doubles(const int *values, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += twice(values[i]);
  if (twice(count) % 2 != 0)
    impossible();
  return sum;
}

int main(void) {
  int values[] = {1, 2, opaque(3)};
  CHECK(sum_of_doubles(values, opaque(3)) == 12);
}

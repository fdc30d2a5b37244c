// Goals on a template, an inline function, a member and a region.
#include <milestone.h>
#include <stdio.h>

template <typename T> MILESTONE_SPEED T total(const T *values, int count) {
  T sum = 0;
  for (int at = 0; at < count; at++)
    sum += values[at];
  return sum;
}

MILESTONE_MU(0.9) inline int parity(int value) { return __builtin_parity(value); }

MILESTONE_SPEED static inline int unused(int value) { return value; }

struct Ramp {
  int step;
  MILESTONE_SPEED void fill(int *values, int count) const {
    for (int at = 0; at < count; at++)
      values[at] = at * step;
  }
};

MILESTONE_BEGIN(MILESTONE_SPEED)
static int twice(int value) { return 2 * value; }

void doubled(int *values, int count) {
  for (int at = 0; at < count; at++)
    values[at] = twice(values[at]);
}
MILESTONE_END

int main(int count, char **) {
  int values[100];
  Ramp{count + 2}.fill(values, 100 - count);
  doubled(values, 90 + count);
  printf("%d %d\n", total(values, 80 + count), parity(twice(values[7])));
}

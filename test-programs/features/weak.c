// A weak definition gives way to the one in weak_override.c, also where it has a twin here.
#include "check.h"

#define SUM_BELOW(count)                                                                           \
  int sum = 0;                                                                                     \
  for (int i = 0; i < count; i++)                                                                  \
    sum += opaque(i);                                                                              \
  return sum

__attribute__((weak)) int overridden(int count) { SUM_BELOW(count); }
__attribute__((weak)) int left_alone(int count) { SUM_BELOW(count); }
int strong_twin(int count) { SUM_BELOW(count); }
static int target(int count) { SUM_BELOW(count); }

int alias(int) __attribute__((alias("target")));
int overridden_alias(int) __attribute__((weak, alias("target")));
int absent(int) __attribute__((weak));
__attribute__((weak)) int setting = 1;

int main(void) {
  int count = opaque(4);
  CHECK(overridden(count) == -1 && overridden_alias(count) == -2 && setting == 2);
  CHECK(left_alone(count) == 6 && strong_twin(count) == 6 && alias(count) == 6);
  CHECK(!absent);
}

// Code that can tell how it was optimised. It links only if the constants reach the tests, and it
// prints each answer, which must be stock's.
#include "check.h"

void never_defined(void);

static inline __attribute__((always_inline)) int shift(int value, int places) {
  if (!__builtin_constant_p(places))
    never_defined();
  return value << places;
}

static int is_known(int value) { return __builtin_constant_p(value); }

static int is_known_after_work(int value, int *log) {
  for (int i = 0; i < value; i++)
    log[i & 3] += i * value;
  return __builtin_constant_p(value);
}

static unsigned long room(char *buffer) { return __builtin_object_size(buffer, 0); }

int scale(int value) {
  int places[] = {1, 3};
  return shift(value, places[0]) + shift(value, places[1]);
}

int through_memory(int *cell, int other) {
  *cell = 4;
  for (int i = 0; i < other; i++)
    opaque(i);
  return is_known(*cell);
}

int main(void) {
  char buffer[24];
  int log[4] = {0};
  CHECK(scale(opaque(5)) == 50);
  printf("%d %d %d\n", is_known(3), is_known(opaque(3)), through_memory(log, opaque(2)));
  printf("%d %d\n", is_known_after_work(6, log), is_known_after_work(9, log));
  printf("%lu %lu %d\n", room(buffer), room(buffer + 4), log[1]);
}

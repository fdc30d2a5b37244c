/* Loops of known work. The first argument picks one. */
#include <stdlib.h>
#include <string.h>

enum { FLOATS = 4096, STEPS = 1 << 20 };

float to[FLOATS], from[FLOATS];

__attribute__((noinline)) void scale(void) {
  for (int i = 0; i < FLOATS; i++)
    to[i] = from[i] * 3;
}

/* The same instructions, whether it stays within a page or crosses 64 MiB. */
__attribute__((noinline)) int walk(const volatile char *bytes, size_t mask) {
  int sum = 0;
  for (size_t i = 0; i < STEPS; i++)
    sum += bytes[i * 64 & mask];
  return sum;
}

__attribute__((noinline)) void copy(char *bytes, size_t size) { memcpy(bytes, bytes + size, size); }

int main(int argc, char **argv) {
  char *bytes = calloc(STEPS, 64);
  switch (argc > 1 ? argv[1][0] : 0) {
  case 's':
    scale();
    return 0;
  case 'n':
    return walk(bytes, 4095);
  case 'm':
    return walk(bytes, (256 << 10) - 1);
  case 'f':
    return walk(bytes, -1);
  default:
    copy(bytes, (size_t)argc << 20);
    return bytes[0];
  }
}

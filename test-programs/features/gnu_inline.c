// These functions have no definition to link with, so every call must be inlined.
#include "check.h"

#define INLINE_ONLY extern inline __attribute__((gnu_inline, always_inline))

INLINE_ONLY unsigned mix(unsigned hash, unsigned word) {
  for (int round = 0; round < 5; round++)
    hash = (hash ^ word) * 16777619u + (hash >> 7);
  return hash;
}

INLINE_ONLY unsigned mix_pair(unsigned first, unsigned second) {
  return mix(mix(1, first), second);
}

unsigned hash_range(unsigned from, unsigned to) {
  unsigned hash = 0;
  for (unsigned i = from; i < to; i++)
    hash += i % 3 ? mix_pair(i, hash) : mix(hash, i);
  return hash;
}

int main(void) {
  CHECK(hash_range(opaque(1), 2) == mix_pair(1, 0));
  printf("%u\n", hash_range(opaque(0), opaque(50)));
}

// What the kernels share: inputs that are the same on every run, and a checksum of exact bits.
// Each kernel has a size N, and some a count of STEPS; -DN=23 -DSTEPS=2 makes any of them small.
#ifndef KERNEL_H
#define KERNEL_H

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// External and not inlined, as in a library: the compiler knows neither sizes nor addresses.
#define KERNEL __attribute__((noinline))

static inline uint32_t next_random(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(state >> 33);
}

static inline void *zeros(size_t count, size_t size) {
  void *array = calloc(count, size);
  if (!array) {
    perror("calloc");
    exit(1);
  }
  return array;
}

// Doubles from low up to high.
static inline void *reals(size_t count, double low, double high) {
  double *array = (double *)zeros(count, sizeof *array);
  for (size_t i = 0; i < count; i++)
    array[i] = low + (high - low) / 2147483647.0 * (int32_t)next_random();
  return array;
}

// Ints from low to high, both included.
static inline void *integers(size_t count, int low, int high) {
  int *array = (int *)zeros(count, sizeof *array);
  for (size_t i = 0; i < count; i++)
    array[i] = low + (int)((uint64_t)next_random() * (uint64_t)(high - low + 1) >> 31);
  return array;
}

// A symmetric matrix whose diagonal dominates, so that it can be factored without pivoting.
static inline void *dominant(int n) {
  double *a = (double *)reals((size_t)n * n, 0.1, 1);
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++)
      a[i * n + j] = a[j * n + i];
    a[i * n + i] += n;
  }
  return a;
}

// The rotation carries a change of sign down to where the next multiplication spreads it.
static inline void print_checksum(const char *name, const void *array, size_t bytes) {
  uint64_t sum = 0;
  uint64_t word = 0;
  size_t i = 0;
  for (; i + sizeof word <= bytes; i += sizeof word) {
    memcpy(&word, (const char *)array + i, sizeof word);
    sum = ((sum << 5 | sum >> 59) ^ word) * 0x9e3779b97f4a7c15u;
  }
  word = 0;
  memcpy(&word, (const char *)array + i, bytes - i);
  printf("%s %016llx\n", name, (unsigned long long)(sum ^ word));
}

#define PRINT(array, count, type) print_checksum(#array, array, (size_t)(count) * sizeof(type))

#endif

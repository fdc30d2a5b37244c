/* Repeatable input and a checksum, for the drivers. Valid as C and as C++. */
#ifndef MILESTONE_SAMPLE_H
#define MILESTONE_SAMPLE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      printf("failed: %s\n", #condition);                                                          \
      exit(1);                                                                                     \
    }                                                                                              \
  } while (0)

static inline uint32_t next_random(uint32_t *state) {
  *state = *state * 1664525u + 1013904223u;
  return *state >> 8;
}

/* FNV-1a. */
static inline unsigned long checksum(const void *data, size_t size) {
  uint32_t hash = 2166136261u;
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const unsigned char *)data)[i]) * 16777619u;
  return hash;
}

/* Words with some noise between them, so that both matches and literals occur. */
static inline void fill_with_text(unsigned char *text, size_t size) {
  static const char *const words[] = {"every ",  "function ", "gets ", "the ",
                                      "passes ", "that ",     "suit ", "it.\n"};
  uint32_t state = 1;
  size_t at = 0;
  while (at < size) {
    uint32_t choice = next_random(&state);
    if (choice % 11 == 0)
      text[at++] = (unsigned char)(choice >> 12);
    for (const char *c = words[(choice >> 8) % 8]; *c && at < size; c++)
      text[at++] = (unsigned char)*c;
  }
}

#endif

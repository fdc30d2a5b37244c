// The programs in this folder check themselves, and exit with 0 if all is well.
#pragma once
#include <stdio.h>
#include <stdlib.h>

#define CHECK(claim) ((claim) ? (void)0 : (printf("line %d: %s\n", __LINE__, #claim), exit(1)))

// A number that the optimiser cannot see through.
static inline int opaque(int number) {
  volatile int hidden = number;
  return hidden;
}

#include "ledger.h"

unsigned mix(unsigned seed, int rounds) {
  unsigned lanes[8] = {0};
  for (int round = 0; round < rounds; round++)
    for (int lane = 0; lane < 8; lane++)
      lanes[lane] = lanes[lane] * 31 + seed + (unsigned)(round ^ lane);
  for (int lane = 0; lane < 8; lane++)
    seed = seed * 17 + lanes[lane];
  return seed;
}

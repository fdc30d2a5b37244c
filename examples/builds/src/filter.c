#include "node.h"

/* With the header on the include path, the hot loop is fast whatever the goal of the rest. */
#if __has_include(<milestone.h>)
#include <milestone.h>
#else
#define MILESTONE_SPEED
#endif

MILESTONE_SPEED void smooth(const int16_t *in, int16_t *out, int count) {
  static const int8_t weights[TAPS] = {-2, 5, 22, 39, 39, 22, 5, -2};
  for (int at = 0; at < count; at++) {
    int32_t sum = 0;
    for (int tap = 0; tap < TAPS; tap++)
      sum += in[at + tap] * weights[tap];
    out[at] = (int16_t)(sum / 128);
  }
}

#include "node.h"

int run(void) {
  int16_t raw[SAMPLES + TAPS], smoothed[SAMPLES];
  char line[80];
  uint32_t noise = 1;
  for (int at = 0; at < SAMPLES + TAPS; at++) {
    noise = noise * 1664525 + 1013904223;
    raw[at] = (int16_t)((int)(noise >> 20) - 2048);
  }
  smooth(raw, smoothed, SAMPLES);
  summarise(smoothed, SAMPLES, line);
  print(line);
  return 0;
}

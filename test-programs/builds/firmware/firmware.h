// A sensor node for a Cortex-M4 with no C library. It prints through semihosting.
#pragma once

#include <stdint.h>

struct frame {
  uint8_t kind, length, payload[16];
};

int encode(const struct frame *frame, uint8_t *wire);
int decode(const uint8_t *wire, int length, struct frame *frame);
void print(const char *text);
int run(void);

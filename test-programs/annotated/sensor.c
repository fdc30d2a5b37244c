// A sensor node whose filter is hot. It links with the start-up and the protocol of
// builds/firmware. -DFILTER=MILESTONE_SPEED gives the filter a goal, and -DREPORT= the function
// that prints.
#include "../builds/firmware/firmware.h"

#include <milestone.h>

#ifndef FILTER
#define FILTER
#endif
#ifndef REPORT
#define REPORT
#endif

enum { TAPS = 8, SAMPLES = 256, ROUNDS = 20 };

static int16_t samples[SAMPLES + TAPS], filtered[SAMPLES];
static volatile uint32_t sensor;

static int16_t saturated(int32_t value) {
  return value > INT16_MAX ? INT16_MAX : value < INT16_MIN ? INT16_MIN : value;
}

static int32_t rounded(int32_t value, int bits) { return (value + (1 << (bits - 1))) >> bits; }

static const int16_t low_pass[TAPS] = {-410, 1290, 5660, 9844, 9844, 5660, 1290, -410};

FILTER static void filter(const int16_t *in, int16_t *out, int count) {
  for (int at = 0; at < count; at++) {
    int32_t sum = 0;
    for (int tap = 0; tap < TAPS; tap++)
      sum += in[at + tap] * low_pass[tap];
    out[at] = saturated(rounded(sum, 15));
  }
}

static void acquire(int gain) {
  for (int at = 0; at < SAMPLES + TAPS; at += 8) {
    sensor = sensor * 1664525 + 1013904223;
    samples[at] = saturated(rounded((int16_t)(sensor >> 16) * gain, 3));
  }
}

REPORT void print_number(const char *name, uint32_t value) {
  char digits[12], *first = digits + sizeof digits;
  *--first = 0;
  *--first = '\n';
  do
    *--first = '0' + value % 10;
  while (value /= 10);
  print(name);
  print(first);
}

static int transmit(int kind, uint32_t *checksum) {
  struct frame sent, received;
  uint8_t wire[48];
  sent.kind = kind;
  sent.length = sizeof sent.payload;
  for (int index = 0; index < sent.length; index++)
    sent.payload[index] = saturated(filtered[index * 15] * 3) >> 4;
  int length = encode(&sent, wire);
  for (int index = 0; index < length; index++)
    *checksum = *checksum * 31 + wire[index];
  return decode(wire, length, &received);
}

// The MPS2 board's timer counts down at 25 MHz, and qemu's -icount makes an instruction 1 ns.
static volatile struct {
  uint32_t control, value, reload;
} *const timer = (void *)0x40000000;

int run(void) {
  uint32_t checksum = 0, ticks = 0;
  timer->reload = timer->value = UINT32_MAX;
  timer->control = 1;
  for (int round = 0; round < ROUNDS; round++) {
    acquire(round + 1);
    uint32_t before = timer->value;
    filter(samples, filtered, SAMPLES - round);
    ticks += before - timer->value;
    if (!transmit(round, &checksum))
      return 1;
  }
  print_number("checksum ", checksum);
  print_number("filter instructions ", 40 * ticks);
  return 0;
}

#include "firmware.h"

static volatile uint32_t sensor;

static uint8_t sample(void) {
  sensor = sensor * 1664525 + 1013904223;
  return sensor >> 24;
}

static void print_number(const char *name, uint32_t value) {
  char digits[12], *first = digits + sizeof digits;
  *--first = 0;
  *--first = '\n';
  do
    *--first = '0' + value % 10;
  while (value /= 10);
  print(name);
  print(first);
}

static uint8_t median(struct frame *frame) {
  for (int sorted = 1; sorted < frame->length; sorted++)
    for (int at = sorted; at > 0 && frame->payload[at - 1] > frame->payload[at]; at--) {
      uint8_t larger = frame->payload[at - 1];
      frame->payload[at - 1] = frame->payload[at];
      frame->payload[at] = larger;
    }
  return frame->payload[frame->length / 2];
}

int run(void) {
  uint32_t medians = 0, bytes = 0, refused = 0;
  for (int round = 0; round < 100; round++) {
    struct frame sent, received;
    uint8_t wire[48];
    sent.kind = round;
    sent.length = 1 + sample() % 16;
    for (int index = 0; index < sent.length; index++)
      sent.payload[index] = sample();
    int length = encode(&sent, wire);
    if (!decode(wire, length, &received))
      return 1;
    medians += median(&received);
    bytes += length;
    wire[0] ^= 1;
    refused += !decode(wire, length, &received);
  }
  print_number("medians ", medians);
  print_number("bytes ", bytes);
  print_number("refused ", refused);
  return 0;
}

#include "firmware.h"

enum { END = 0xc0, ESCAPE = 0xdb };

static uint16_t checksum(uint16_t sum, uint8_t byte) {
  sum ^= byte << 8;
  for (int bit = 0; bit < 8; bit++)
    sum = sum & 0x8000 ? (sum << 1) ^ 0x1021 : sum << 1;
  return sum;
}

static int put(uint8_t *wire, int length, uint8_t byte) {
  if (byte == END || byte == ESCAPE) {
    wire[length++] = ESCAPE;
    byte ^= 0x20;
  }
  wire[length++] = byte;
  return length;
}

int encode(const struct frame *frame, uint8_t *wire) {
  uint16_t sum = checksum(checksum(0xffff, frame->kind), frame->length);
  int length = put(wire, put(wire, 0, frame->kind), frame->length);
  for (int index = 0; index < frame->length; index++) {
    sum = checksum(sum, frame->payload[index]);
    length = put(wire, length, frame->payload[index]);
  }
  length = put(wire, put(wire, length, sum >> 8), sum & 0xff);
  wire[length++] = END;
  return length;
}

int decode(const uint8_t *wire, int length, struct frame *frame) {
  uint16_t sum = 0xffff;
  int taken = 0;
  for (int index = 0; index < length && wire[index] != END; index++, taken++) {
    uint8_t byte = wire[index] == ESCAPE ? wire[++index] ^ 0x20 : wire[index];
    sum = checksum(sum, byte);
    if (taken == 0)
      frame->kind = byte;
    else if (taken == 1 && byte > sizeof frame->payload)
      return 0;
    else if (taken == 1)
      frame->length = byte;
    else if (taken - 2 < frame->length)
      frame->payload[taken - 2] = byte;
  }
  return sum == 0 && taken == frame->length + 4;
}

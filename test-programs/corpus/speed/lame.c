/* Encodes stereo music as MP3, at a constant and at a variable bit rate. */
#include "input.h"
#include <lame.h>

enum { SAMPLES = 150000, NOTE = 6000, VOICES = 4 };

static short music[SAMPLES][2];

/* Plucked strings: a burst of noise that circles in a delay line and is smoothed on each round. */
static void play(int start, int channel) {
  int line[400], length = 50 + below(350);
  for (int i = 0; i < length; i++)
    line[i] = (int)below(4000) - 2000;
  for (int i = start, at = 0; i < start + 3 * NOTE && i < SAMPLES; i++) {
    int next = at + 1 < length ? at + 1 : 0;
    music[i][channel] += line[at];
    music[i][!channel] += line[at] / 3;
    line[at] = (line[at] + line[next]) / 2;
    at = next;
  }
}

static void encode(vbr_mode mode) {
  static unsigned char packed[SAMPLES];
  lame_t encoder = lame_init();
  lame_set_VBR(encoder, mode);
  REQUIRE(lame_init_params(encoder) == 0);
  int size = lame_encode_buffer_interleaved(encoder, *music, SAMPLES, packed, SAMPLES);
  REQUIRE(size > 0);
  size += lame_encode_flush(encoder, packed + size, SAMPLES - size);
  report("mode", mode, size, mix(0, packed, size));
  lame_close(encoder);
}

int main(int argc, char **argv) {
  seed_input(argc, argv);
  for (int start = 0; start < SAMPLES; start += NOTE)
    for (int voice = 0; voice < VOICES; voice++)
      play(start + below(NOTE / 8), voice % 2);
  encode(vbr_off);
  encode(vbr_default);
  return 0;
}

/* Encodes and decodes a sound as speech, as music, and as both at once. */
#include "sample.h"
#include <opus.h>

enum { RATE = 48000, FRAME = 960, FRAMES = 20, LOST_FRAME = 12 };

static void round_trip(int application, int channels, int bitrate) {
  static opus_int16 sound[2 * FRAME], decoded[2 * FRAME];
  unsigned char packet[1500];
  int error;
  OpusEncoder *encoder = opus_encoder_create(RATE, channels, application, &error);
  OpusDecoder *decoder = opus_decoder_create(RATE, channels, &error);
  REQUIRE(encoder && decoder);
  opus_encoder_ctl(encoder, OPUS_SET_BITRATE(bitrate));

  uint32_t state = 1, hash = 0;
  int bytes = 0;
  for (int frame = 0; frame < FRAMES; frame++) {
    for (int i = 0; i < channels * FRAME; i++) {
      int sawtooth = (frame * FRAME + i / channels) * (40 + frame) % 12000;
      sound[i] = (opus_int16)(sawtooth - 6000 + (int)(next_random(&state) % 600));
    }
    int size = opus_encode(encoder, sound, FRAME, packet, sizeof packet);
    REQUIRE(size > 0);
    const unsigned char *received = frame == LOST_FRAME ? NULL : packet;
    REQUIRE(opus_decode(decoder, received, size, decoded, FRAME, 0) == FRAME);
    bytes += size;
    hash = hash * 31 + checksum(decoded, channels * FRAME * sizeof *decoded);
  }
  printf("%d channels at %d bit/s: %d bytes, checksum %08lx\n", channels, bitrate, bytes,
         (unsigned long)hash);
  opus_encoder_destroy(encoder);
  opus_decoder_destroy(decoder);
}

int main(void) {
  round_trip(OPUS_APPLICATION_VOIP, 1, 10000);
  round_trip(OPUS_APPLICATION_VOIP, 2, 32000);
  round_trip(OPUS_APPLICATION_AUDIO, 2, 96000);
  return 0;
}

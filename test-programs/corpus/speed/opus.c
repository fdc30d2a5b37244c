/* Encodes and decodes synthetic speech, as a call does, and synthetic music, as a stream does. */
#include "input.h"
#include <opus.h>

enum { RATE = 48000, FRAME = 960, FRAMES = 130, VOICES = 3 };

/* A train of pulses with some breath in it, through a resonance that dies away. */
typedef struct {
  int period, phase;
  float loudness, breath, tuning, last, before;
} Voice;

static void new_note(Voice *voice, int speech) {
  voice->period = speech ? 220 + below(200) : 60 + below(500);
  voice->loudness = speech && below(6) == 0 ? 0 : 300.0f + below(900);
  voice->breath = speech && below(4) == 0 ? 0.2f : 0.01f;
  voice->tuning = 1.978f - below(1000) * (speech ? 1e-4f : 4e-4f);
}

static float sound_of(Voice *voice) {
  float drive = voice->breath * ((int)below(2001) - 1000) * 1e-3f;
  if (++voice->phase >= voice->period) {
    voice->phase = 0;
    drive += 1;
  }
  float now = drive * voice->loudness + voice->tuning * voice->last - 0.985f * voice->before;
  voice->before = voice->last;
  /* A little hiss keeps a silent voice from decaying into denormal numbers. */
  return voice->last = now + (voice->phase & 1 ? 0.01f : -0.01f);
}

static opus_int16 clip(float x) { return x > 32000 ? 32000 : x < -32000 ? -32000 : (opus_int16)x; }

static void round_trip(int application, int channels, int bitrate) {
  static opus_int16 sound[2 * FRAME], decoded[2 * FRAME];
  unsigned char packet[1500];
  int error, speech = application == OPUS_APPLICATION_VOIP;
  OpusEncoder *encoder = opus_encoder_create(RATE, channels, application, &error);
  OpusDecoder *decoder = opus_decoder_create(RATE, channels, &error);
  REQUIRE(encoder && decoder);
  opus_encoder_ctl(encoder, OPUS_SET_BITRATE(bitrate));
  if (speech)
    opus_encoder_ctl(encoder, OPUS_SET_SIGNAL(OPUS_SIGNAL_VOICE));
  Voice voices[VOICES] = {{0}};
  size_t bytes = 0;
  uint64_t hash = 0;
  for (int frame = 0; frame < FRAMES; frame++) {
    for (int v = 0; v < VOICES; v++)
      if (frame == 0 || below(8) == 0)
        new_note(&voices[v], speech);
    for (int i = 0; i < FRAME; i++) {
      float middle = sound_of(&voices[0]);
      for (int c = 0; c < channels; c++)
        sound[i * channels + c] = clip(speech ? middle : middle + sound_of(&voices[1 + c]));
    }
    int size = opus_encode(encoder, sound, FRAME, packet, sizeof packet);
    REQUIRE(size > 0);
    const unsigned char *received = speech && below(50) == 0 ? NULL : packet;
    REQUIRE(opus_decode(decoder, received, size, decoded, FRAME, 0) == FRAME);
    bytes += size;
    hash = mix(mix(hash, packet, size), decoded, channels * FRAME * sizeof *decoded);
  }
  report("bit/s", bitrate, bytes, hash);
  opus_encoder_destroy(encoder);
  opus_decoder_destroy(decoder);
}

int main(int argc, char **argv) {
  seed_input(argc, argv);
  round_trip(OPUS_APPLICATION_VOIP, 1, 12000);
  round_trip(OPUS_APPLICATION_VOIP, 1, 28000);
  round_trip(OPUS_APPLICATION_AUDIO, 2, 96000);
  return 0;
}

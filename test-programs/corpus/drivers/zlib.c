/* Compresses and restores a text at every level and with every strategy. */
#include "sample.h"
#include <string.h>
#include <zlib.h>

enum { SIZE = 100000 };
static unsigned char text[SIZE], packed[2 * SIZE], restored[SIZE];

static void round_trip(int level, int strategy, int window_bits) {
  z_stream out = {0}, in = {0};
  REQUIRE(deflateInit2(&out, level, Z_DEFLATED, window_bits, 8, strategy) == Z_OK);
  out.next_in = text;
  out.avail_in = SIZE;
  out.next_out = packed;
  out.avail_out = sizeof packed;
  REQUIRE(deflate(&out, Z_FINISH) == Z_STREAM_END);

  memset(restored, 0, SIZE);
  REQUIRE(inflateInit2(&in, window_bits) == Z_OK);
  in.next_in = packed;
  in.next_out = restored;
  in.avail_out = SIZE;
  /* Short reads take inflate's slow path and long ones its fast path. */
  int status = Z_OK;
  for (unsigned step = 1; status == Z_OK; step = step * 3 % 1021) {
    in.avail_in = step;
    status = inflate(&in, Z_NO_FLUSH);
  }
  REQUIRE(status == Z_STREAM_END && memcmp(text, restored, SIZE) == 0);
  printf("level %d, strategy %d: %lu bytes, checksum %08lx\n", level, strategy, out.total_out,
         checksum(packed, out.total_out));
  REQUIRE(deflateEnd(&out) == Z_OK && inflateEnd(&in) == Z_OK);
}

int main(void) {
  fill_with_text(text, SIZE);
  for (int level = 0; level <= 9; level++)
    round_trip(level, Z_DEFAULT_STRATEGY, MAX_WBITS);
  for (int strategy = Z_FILTERED; strategy <= Z_FIXED; strategy++)
    round_trip(6, strategy, MAX_WBITS + 16);
  printf("crc32 %08lx, adler32 %08lx\n", crc32(0, text, SIZE), adler32(1, text, SIZE));
  return 0;
}

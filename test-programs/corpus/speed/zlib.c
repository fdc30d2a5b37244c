/* Writes mixed files as gzip, at the fastest and at the default level, and reads them back. */
#include "input.h"
#include <zlib.h>

enum { SIZE = 1500000, ROOM = SIZE + SIZE / 8, GZIP = 15 + 16, READS = 2 };

int main(int argc, char **argv) {
  seed_input(argc, argv);
  Bytef *files = (Bytef *)mixed_files(SIZE), *packed = allocate(ROOM), *unpacked = allocate(SIZE);
  for (int level = 1; level <= 6; level += 5) {
    z_stream out = {.next_in = files, .avail_in = SIZE, .next_out = packed, .avail_out = ROOM};
    REQUIRE(deflateInit2(&out, level, Z_DEFLATED, GZIP, 8, Z_DEFAULT_STRATEGY) == Z_OK);
    REQUIRE(deflate(&out, Z_FINISH) == Z_STREAM_END && deflateEnd(&out) == Z_OK);
    report("level", level, out.total_out, mix(0, packed, out.total_out));
    for (int read = 0; read < READS; read++) {
      z_stream in = {.next_in = packed, .avail_in = out.total_out};
      in.next_out = memset(unpacked, 0, SIZE);
      in.avail_out = SIZE;
      REQUIRE(inflateInit2(&in, GZIP) == Z_OK);
      REQUIRE(inflate(&in, Z_FINISH) == Z_STREAM_END && inflateEnd(&in) == Z_OK);
      REQUIRE(memcmp(files, unpacked, SIZE) == 0);
    }
  }
  return 0;
}

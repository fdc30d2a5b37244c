/* Packs mixed files into LZ4 frames, with each size of block, and reads them back. */
#include "input.h"
#include <lz4frame.h>

enum { SIZE = 1750000, ROOM = SIZE + SIZE / 8, READS = 3 };

static char *files, *packed, *unpacked;

static void round_trip(int level, LZ4F_blockSizeID_t block, LZ4F_blockMode_t mode) {
  LZ4F_preferences_t settings = {{block, mode, LZ4F_contentChecksumEnabled}, level};
  size_t size = LZ4F_compressFrame(packed, ROOM, files, SIZE, &settings);
  REQUIRE(!LZ4F_isError(size));
  report("level", level, size, mix(0, packed, size));
  LZ4F_dctx *reader;
  REQUIRE(!LZ4F_isError(LZ4F_createDecompressionContext(&reader, LZ4F_VERSION)));
  memset(unpacked, 0, SIZE);
  for (int read = 0; read < READS; read++) {
    size_t taken = size, given = SIZE;
    REQUIRE(LZ4F_decompress(reader, unpacked, &given, packed, &taken, NULL) == 0);
  }
  REQUIRE(memcmp(files, unpacked, SIZE) == 0);
  LZ4F_freeDecompressionContext(reader);
}

int main(int argc, char **argv) {
  seed_input(argc, argv);
  files = mixed_files(SIZE), packed = allocate(ROOM), unpacked = allocate(SIZE);
  for (int block = LZ4F_max64KB; block <= LZ4F_max4MB; block++) {
    round_trip(0, block, LZ4F_blockIndependent);
    round_trip(0, block, LZ4F_blockLinked);
  }
  round_trip(4, LZ4F_max256KB, LZ4F_blockIndependent);
  return 0;
}

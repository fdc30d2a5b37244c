/* Packs mixed files with Zstandard, at its usual levels, and reads them back. */
#include "input.h"
#include <zstd.h>

enum { SIZE = 2000000, ROOM = SIZE + SIZE / 8, READS = 3 };

int main(int argc, char **argv) {
  static const int levels[] = {1, 3, 5, 7};
  seed_input(argc, argv);
  char *files = mixed_files(SIZE), *packed = allocate(ROOM), *unpacked = allocate(SIZE);
  ZSTD_CCtx *writer = ZSTD_createCCtx();
  ZSTD_DCtx *reader = ZSTD_createDCtx();
  REQUIRE(writer && reader);
  for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
    size_t size = ZSTD_compressCCtx(writer, packed, ROOM, files, SIZE, levels[i]);
    REQUIRE(!ZSTD_isError(size));
    report("level", levels[i], size, mix(0, packed, size));
    memset(unpacked, 0, SIZE);
    for (int read = 0; read < READS; read++)
      REQUIRE(ZSTD_decompressDCtx(reader, unpacked, SIZE, packed, size) == SIZE);
    REQUIRE(memcmp(files, unpacked, SIZE) == 0);
  }
  ZSTD_freeCCtx(writer);
  ZSTD_freeDCtx(reader);
  return 0;
}

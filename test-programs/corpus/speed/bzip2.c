/* Packs mixed files in blocks of 200 KB, and unpacks them. */
#include "input.h"
#include <bzlib.h>

enum { SIZE = 700000, READS = 2 };

int main(int argc, char **argv) {
  seed_input(argc, argv);
  char *files = mixed_files(SIZE), *packed = allocate(SIZE), *unpacked = allocate(SIZE);
  unsigned size = SIZE;
  REQUIRE(BZ2_bzBuffToBuffCompress(packed, &size, files, SIZE, 2, 0, 0) == BZ_OK);
  for (int read = 0; read < READS; read++) {
    unsigned given = SIZE;
    REQUIRE(BZ2_bzBuffToBuffDecompress(unpacked, &given, packed, size, 0, 0) == BZ_OK);
  }
  REQUIRE(memcmp(files, unpacked, SIZE) == 0);
  report("blocks", 2, size, mix(0, packed, size));
  return 0;
}

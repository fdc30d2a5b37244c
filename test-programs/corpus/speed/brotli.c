/* Packs mixed files with Brotli, at the qualities that web servers use, and reads them back. */
#include "input.h"
#include <brotli/decode.h>
#include <brotli/encode.h>

enum { SIZE = 1250000, ROOM = SIZE + SIZE / 8, WINDOW = 20, READS = 2 };

int main(int argc, char **argv) {
  static const int qualities[] = {1, 4, 6};
  seed_input(argc, argv);
  uint8_t *files = (uint8_t *)mixed_files(SIZE);
  uint8_t *packed = allocate(ROOM), *unpacked = allocate(SIZE);
  for (size_t i = 0; i < sizeof qualities / sizeof *qualities; i++) {
    size_t size = ROOM;
    REQUIRE(BrotliEncoderCompress(qualities[i], WINDOW, BROTLI_MODE_GENERIC, SIZE, files, &size,
                                  packed));
    report("quality", qualities[i], size, mix(0, packed, size));
    memset(unpacked, 0, SIZE);
    for (int read = 0; read < READS; read++) {
      size_t given = SIZE;
      REQUIRE(BrotliDecoderDecompress(size, packed, &given, unpacked) ==
              BROTLI_DECODER_RESULT_SUCCESS);
    }
    REQUIRE(memcmp(files, unpacked, SIZE) == 0);
  }
  return 0;
}

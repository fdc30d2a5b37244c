/* Packs and restores a text at every quality. */
#include "sample.h"
#include <brotli/decode.h>
#include <brotli/encode.h>
#include <string.h>

enum { SIZE = 30000, WINDOW_BITS = 17 };
static unsigned char text[SIZE], packed[2 * SIZE], restored[SIZE];

int main(void) {
  fill_with_text(text, SIZE);
  for (int quality = BROTLI_MIN_QUALITY; quality <= BROTLI_MAX_QUALITY; quality++) {
    size_t size = sizeof packed, room = SIZE;
    REQUIRE(
        BrotliEncoderCompress(quality, WINDOW_BITS, BROTLI_MODE_TEXT, SIZE, text, &size, packed));
    memset(restored, 0, SIZE);
    REQUIRE(BrotliDecoderDecompress(size, packed, &room, restored) ==
            BROTLI_DECODER_RESULT_SUCCESS);
    REQUIRE(memcmp(text, restored, SIZE) == 0);
    printf("quality %d: %d bytes, checksum %08lx\n", quality, (int)size, checksum(packed, size));
  }
  return 0;
}

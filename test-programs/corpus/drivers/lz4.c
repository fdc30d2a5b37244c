/* Packs and restores a text as LZ4 frames, with the fast and the thorough compressors. */
#include "sample.h"
#include <lz4frame.h>
#include <string.h>

enum { SIZE = 150000 };
static unsigned char text[SIZE], packed[2 * SIZE], restored[SIZE];

int main(void) {
  fill_with_text(text, SIZE);
  for (int level = -3; level <= 12; level += 3) {
    LZ4F_preferences_t preferences = {.compressionLevel = level};
    preferences.frameInfo.contentChecksumFlag = LZ4F_contentChecksumEnabled;
    size_t size = LZ4F_compressFrame(packed, sizeof packed, text, SIZE, &preferences);
    REQUIRE(!LZ4F_isError(size));

    LZ4F_dctx *context;
    size_t room = SIZE;
    memset(restored, 0, SIZE);
    REQUIRE(LZ4F_createDecompressionContext(&context, LZ4F_VERSION) == 0);
    REQUIRE(LZ4F_decompress(context, restored, &room, packed, &size, NULL) == 0);
    REQUIRE(memcmp(text, restored, SIZE) == 0);
    LZ4F_freeDecompressionContext(context);
    printf("level %d: %d bytes, checksum %08lx\n", level, (int)size, checksum(packed, size));
  }
  return 0;
}

/* Packs and restores a text at levels that cover each of Zstandard's match finders. */
#include "sample.h"
#include <string.h>
#include <zstd.h>

enum { SIZE = 60000 };
static unsigned char text[SIZE], packed[2 * SIZE], restored[SIZE];

int main(void) {
  fill_with_text(text, SIZE);
  for (int level = -1; level <= 19; level += 2) {
    size_t size = ZSTD_compress(packed, sizeof packed, text, SIZE, level);
    REQUIRE(!ZSTD_isError(size));
    memset(restored, 0, SIZE);
    REQUIRE(ZSTD_decompress(restored, SIZE, packed, size) == SIZE);
    REQUIRE(memcmp(text, restored, SIZE) == 0);
    printf("level %d: %d bytes, checksum %08lx\n", level, (int)size, checksum(packed, size));
  }
  return 0;
}

/* Saves a picture as JPEG and as PNG, loads each again, and makes a thumbnail of it. */
#undef STB_IMAGE_IMPLEMENTATION
#undef STB_IMAGE_RESIZE_IMPLEMENTATION
#undef STB_IMAGE_WRITE_IMPLEMENTATION
#include "input.h"
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>

enum { WIDTH = 800, HEIGHT = 600, SIZE = 3 * WIDTH * HEIGHT, DISCS = 200, LOADS = 3 };

/* Shaded discs on a gradient, some of them grainy: smooth areas, edges and texture. */
static void paint(unsigned char (*picture)[WIDTH][3]) {
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      for (int c = 0; c < 3; c++)
        picture[y][x][c] = 60 + 40 * c + (x + (3 - c) * y) / 24;
  for (int disc = 0; disc < DISCS; disc++) {
    int r = 6 + rank_below(7) / 2 + below(20), grain = below(3) * 6 + 1;
    int cx = r + below(WIDTH - 2 * r), cy = r + below(HEIGHT - 2 * r), colour[3];
    for (int c = 0; c < 3; c++)
      colour[c] = 45 + below(150);
    for (int y = -r; y < r; y++)
      for (int x = -r; x < r; x++)
        if (x * x + y * y < r * r) {
          int shade = (x + y) / 3 + below(grain);
          for (int c = 0; c < 3; c++)
            picture[cy + y][cx + x][c] = colour[c] + shade;
        }
  }
}

static void append(void *file, void *bytes, int size) { put_bytes(file, bytes, size); }

static void load(const char *format, int setting, Text *file) {
  static unsigned char thumbnail[SIZE];
  uint64_t hash = mix(0, file->bytes, file->size);
  for (int i = 0; i < LOADS; i++) {
    int width, height, channels;
    unsigned char *pixels =
        stbi_load_from_memory((stbi_uc *)file->bytes, file->size, &width, &height, &channels, 3);
    REQUIRE(pixels && width == WIDTH && height == HEIGHT);
    if (i == 0) {
      REQUIRE(stbir_resize_uint8(pixels, WIDTH, HEIGHT, 0, thumbnail, 200, 150, 0, 3));
      hash = mix(mix(hash, pixels, SIZE), thumbnail, 200 * 150 * 3);
    }
    stbi_image_free(pixels);
  }
  report(format, setting, file->size, hash);
  file->size = 0;
}

int main(int argc, char **argv) {
  seed_input(argc, argv);
  void *picture = allocate(SIZE);
  paint(picture);
  Text file = new_text(2 * SIZE);
  for (int quality = 75; quality <= 95; quality += 20) {
    REQUIRE(stbi_write_jpg_to_func(append, &file, WIDTH, HEIGHT, 3, picture, quality));
    load("JPEG", quality, &file);
  }
  REQUIRE(stbi_write_png_to_func(append, &file, WIDTH, HEIGHT, 3, picture, 0));
  load("PNG", stbi_write_png_compression_level, &file);
  return 0;
}

// -DSCALE=, -DBLUR=, -DMULTIPLY= and -DREPORT= give those functions their goals.
#include <milestone.h>
#include <stdio.h>

#ifndef SCALE
#define SCALE
#endif
#ifndef BLUR
#define BLUR
#endif
#ifndef MULTIPLY
#define MULTIPLY
#endif
#ifndef REPORT
#define REPORT
#endif

enum { SIDE = 48, COUNT = SIDE * SIDE };

static int clamp(int value, int limit) {
  return value > limit ? limit : value < -limit ? -limit : value + (value >> 3) * 3 - (value & 5);
}

SCALE void scale(int *restrict out, const int *restrict in, int count, int gain) {
  for (int at = 0; at < count; at++)
    out[at] = clamp(in[at] * gain, 30000);
}

BLUR void blur(int *out, const int *in, int count) {
  for (int at = 1; at + 1 < count; at++)
    out[at] = (in[at - 1] + 2 * in[at] + clamp(in[at + 1], 9000)) / 4;
}

MULTIPLY void multiply(int side, unsigned c[side][side], int a[side][side], int b[side][side]) {
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side; j++)
      for (int k = 0; k < side; k++)
        c[i][j] += (unsigned)a[i][k] * b[k][j];
}

REPORT void report(const char *name, const int *values, int count) {
  unsigned sum = 0, negative = 0;
  for (int at = 0; at < count; at++) {
    sum = sum * 33 + values[at];
    if (values[at] < 0 && ++negative % 500 == 0)
      printf("%s[%d] = %d\n", name, at, values[at]);
  }
  printf("%s: %u, %u negative\n", name, sum, negative);
}

int main(int count, char **words) {
  static int first[SIDE][SIDE], second[SIDE][SIDE], product[SIDE][SIDE];
  for (int at = 0; at < COUNT; at++)
    first[at / SIDE][at % SIDE] = at * 7919 % 4001 - 2000;
  scale(&second[0][0], &first[0][0], COUNT - count, 17 + !words[0]);
  report("scaled", &second[0][0], COUNT);
  blur(&first[0][0], &second[0][0], COUNT - count);
  report("blurred", &first[0][0], COUNT);
  multiply(SIDE + 1 - count, (unsigned(*)[SIDE])product, first, second);
  report("product", &product[0][0], COUNT);
}

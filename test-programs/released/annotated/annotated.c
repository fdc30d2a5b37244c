// The program of the samples that need annotations or calls to inline. Leave it be, as sample.c.
int printf(const char *, ...);

#define GOAL(name) __attribute__((annotate("milestone:" name), noinline))

static int clamp(int value) { return value < -99 ? -99 : value > 99 ? 99 : value; }

GOAL("speed") void scale(short *samples, int count, int gain) {
  for (int at = 0; at < count; at++)
    samples[at] = samples[at] * gain >> 8;
}

GOAL("stock") int ends(const short *samples, int count) { return samples[0] + samples[count - 1]; }

int main(void) {
  short samples[64];
  for (int at = 0; at < 64; at++)
    samples[at] = clamp(at * 5 - 120);
  scale(samples, 64, 700);
  printf("%d %d\n", clamp(samples[30]), ends(samples, 40));
}

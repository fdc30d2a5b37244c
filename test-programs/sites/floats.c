// Loops whose results a forced vectoriser would change, and one that is safe on most targets.
int printf(const char *, ...);
float sinf(float);

#define APART __attribute__((noinline))
#ifndef PRAGMA
#define PRAGMA
#endif

float in[256], out[256], total;

APART float sum(void) {
  float result = 0;
  PRAGMA for (int i = 0; i < 256; i++) result += in[i];
  return result;
}

APART void sum_in_memory(void) {
  for (int i = 0; i < 256; i++)
    total += out[i];
}

APART void ramp(void) {
  float value = 0.3f;
  for (int i = 0; i < 256; i++, value += 0.1f)
    in[i] = value;
}

APART void sines(void) {
  for (int i = 0; i < 256; i++)
    out[i] = __builtin_sinf(in[i]);
}

APART void scale(void) {
  for (int i = 0; i < 256; i++)
    in[i] *= 1.7f;
}

int main(void) {
  ramp();
  scale();
  sines();
  sum_in_memory();
  printf("%a %a\n", sum(), total);
}

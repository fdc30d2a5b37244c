// The programmer has said how each of these is to be compiled.
typedef unsigned char Byte;

void one(void), other(void);

void expected(const Byte *text) {
  for (;; text++) {
    if (*text >= 'x')
      one();
    else if (__builtin_expect(*text == '<', 1))
      other();
    else if (*text == 0)
      return;
  }
}

void unpredictable(int a, int b) {
  if (__builtin_unpredictable(a == b))
    one();
  else
    other();
}

void unrolled(volatile int *out, int count) {
#pragma unroll 4
  for (int i = 0; i < count; i++)
    *out = i;
}

void interleaved(int *values, long count) {
#pragma clang loop interleave_count(4) unroll(disable)
  for (long i = 0; i < count; i++)
    values[i] += 3;
}

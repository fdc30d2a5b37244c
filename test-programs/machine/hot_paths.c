// The shapes that the scalar actions for speed work on: dispatch, selects, short loops and calls.
#include <stdio.h>

#define APART __attribute__((noinline))
#define FOUR(X, n) X(n) X((n) + 1) X((n) + 2) X((n) + 3)
#define TWENTY(X) FOUR(X, 0) FOUR(X, 4) FOUR(X, 8) FOUR(X, 12) FOUR(X, 16)

static unsigned words[256];
static unsigned char bytes[256];
static volatile unsigned sink;

#define STIR(n) value = (value ^ words[n]) * 31 + (value >> 7);
unsigned stir(unsigned value) {
  TWENTY(STIR)
  return value;
}

unsigned stir_briefly(unsigned value) { FOUR(STIR, 0) FOUR(STIR, 4) return value; }

APART unsigned calls(unsigned value) { return stir(value) + stir(~value) + stir_briefly(value); }

#define ADDRESS(n) &&operation##n,
#define OPERATION(n)                                                                               \
  operation##n : value = value * (2 * (n) + 3) + sink;                                             \
  sink = n;                                                                                        \
  goto *labels[*code++];
#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define OPERATIONS(X) TEN(X, 1) TEN(X, 2)
APART unsigned interpret(const unsigned char *code, unsigned value) {
  static const void *const labels[] = {OPERATIONS(ADDRESS) && end};
  goto *labels[*code++];
  OPERATIONS(OPERATION)
end:
  return value;
}

APART unsigned choose(unsigned a, unsigned b, unsigned c) {
  if ((a > b) & ((b ^ c) * 5 + a < c))
    sink = 1;
  else
    words[255] = sink | 1u << 30;
  return a * 3 < b ? c : b;
}

APART unsigned alternate(unsigned value, int count) {
  unsigned table[6];
  for (int i = 0; i < 6; i++)
    table[i] = value * i + sink;
  for (int i = 0; i < count; i++) {
    if (words[i] & 1)
      sink = value;
    else
      value += sink;
    value = (value ^ words[i + 1]) * 31 + (value >> 7);
    if (value & 8)
      sink = 2;
    else
      value -= sink;
  }
  for (int i = 0; i < 6; i++)
    value = value * table[5 - i] + 1;
  return value;
}

APART unsigned search(const unsigned *sorted, unsigned count, unsigned wanted) {
  unsigned low = 0;
  while (count > 1) {
    unsigned half = count / 2;
    low = sorted[low + half] <= wanted ? low + half : low;
    count -= half;
  }
  return low;
}

APART unsigned widen(const unsigned char *from, unsigned *restrict to, int count) {
  unsigned value = 1;
  for (int i = 0; i < count; i++)
    to[i] += from[i];
  for (int i = 0; i < count; i++)
    value = value * 3 + to[i];
  for (int i = 0; i < 100; i++)
    value = (value ^ to[i]) * 7 + (value >> 3);
  for (int i = 0; i < 4; i++)
    sink = to[i];
  return value;
}

APART unsigned branch(unsigned value, unsigned limit, int first, int second, int count) {
  for (int i = 0; i < count; i++) {
    if (value * value + 3 > limit && (value ^ words[i]) * 5 + 1 < limit * 7)
      sink = value;
    if (words[i] & 4)
      value = ((value >> 3) ^ (value << 2)) + ((value | limit) ^ 77);
    if (first)
      value += sink;
    TWENTY(STIR)
    if (second)
      sink = value;
  }
  return value;
}

APART unsigned thread(unsigned value, int flag) {
  if (flag)
    sink = 1;
  FOUR(STIR, 0)
  if (flag)
    sink = value;
  return value;
}

APART unsigned repeat(unsigned value, int count) {
  for (int i = 0; i < count; i++)
    value = stir(value);
  return value;
}

APART unsigned scan(const unsigned char *text, unsigned long size) {
  unsigned long at = 0;
  while (at < size && text[at] != 13)
    at++;
  while (text[at] != 5 && text[at] != 17 && text[at] != '<')
    at++;
  return at;
}

int main(void) {
  for (unsigned i = 0; i < 256; i++) {
    words[i] = i * i;
    bytes[i] = i == 255 ? 20 : i * 7 % 20;
  }
  for (unsigned i = 0; i < 24; i++) {
    unsigned value = calls(i) + interpret(bytes, i);
    value += choose(i, value, i << 27) + alternate(value, 99) + search(words, 256, i * 999);
    value += scan(bytes + i, 100) + repeat(value, i);
    value += branch(value, i << 20, i & 1, i & 2, 200);
    printf("%u\n", thread(value, i & 4));
  }
  printf("%u\n", widen(bytes, words, 250));
  return 0;
}

// Code of the shapes that reordered blocks and exchanged registers could break. It prints a
// checksum, and needs no C library but for printf.
#include <stdarg.h>
#include <stdint.h>

int printf(const char *, ...);

#define APART __attribute__((noinline))
#define TIMES4(X, n) X(n##0) X(n##1) X(n##2) X(n##3)
#define TIMES16(X) TIMES4(X, 1) TIMES4(X, 2) TIMES4(X, 3) TIMES4(X, 4)

static uint32_t sum;
static volatile uint32_t seed = 12345;

APART uint32_t mix(uint32_t value) { return sum = (sum ^ value) * 16777619u + (sum >> 13); }

// Jump tables, which are TBB and TBH on Thumb.
APART uint32_t table(uint32_t a, uint32_t b, uint32_t c) {
  for (int round = 0; round < 9; round++) {
    switch (a % 41) {
#define CASE(n)                                                                                    \
  case n - 10:                                                                                     \
    if (b % n == 3)                                                                                \
      return mix(c + n);                                                                           \
    b = b * n + (c >> n % 7);                                                                      \
    if (b & n)                                                                                     \
      break;                                                                                       \
    c ^= mix(a - n);
      TIMES16(CASE)
    default:
      c += b;
    }
    a = a * 7 + b + c;
  }
  return a;
}

APART uint32_t threaded(uint32_t program, uint32_t a) {
  static const void *const labels[] = {&&add, &&turn, &&call, &&end};
  program |= 3u << 30;
#define NEXT goto *labels[(program >>= 2) & 3]
  NEXT;
add:
  a += program;
  NEXT;
turn:
  a = a & 1 ? a * 3 + 1 : a / 2;
  NEXT;
call:
  a ^= mix(a);
  NEXT;
end:
  return a;
}

// More values than registers, with calls on some paths: spills, split ranges and hoisted spills.
APART uint32_t crowded(const uint32_t *in, int rounds) {
#define LOAD(n) uint32_t v##n = in[n % 16] + n;
#define STIR(n)                                                                                    \
  if (last & 1u << n % 11)                                                                         \
    v##n += n % 3 ? last >> 3 : mix(v##n);                                                         \
  last = last * 5 + v##n;
#define FOLD(n) last = last * 3 ^ v##n;
  TIMES16(LOAD)
  uint32_t last = in[0];
  while (rounds-- > 0) {
    TIMES16(STIR)
  }
  TIMES16(FOLD)
  return last;
}

// AH and its kin, and the instructions with fixed registers.
APART uint32_t bytes(uint8_t *out, uint32_t a, uint32_t b, uint8_t c, uint8_t d) {
  for (int i = 0; i < 4; i++) {
    out[i] = a >> 8;
    out[i + 4] = c % (uint8_t)(d | 1);
    out[i + 8] = (b >> 8) + c / (uint8_t)(d | 3);
    a = (a << (c & 7)) + ((b >> 8) & 255);
    b += a / (d + 1u);
    c += out[i];
    d ^= out[i + 4];
  }
  return a + b + c + d + out[9];
}

// Register pairs and carries on Thumb, and conditions that become IT blocks.
APART uint64_t wide(uint64_t a, int64_t b, uint32_t c) {
  for (int i = 0; i < 5; i++) {
    a += (uint64_t)c * (uint32_t)b;
    b = b < (int64_t)a ? b ^ (int64_t)(a >> 7) : b / 2;
    c = c > 1000 ? c - 999 : c * 77 + 1;
    if (c % 8 == 0)
      return a;
  }
  return a ^ (uint64_t)b;
}

// On x86 a comparison of floats takes two branches.
APART uint32_t unordered(float a, float b, long double c) {
  for (int i = 0; i < 4; i++, a += 1) {
    if (a == b)
      mix(1);
    else if (a != a || c == a)
      return mix(2);
    if (b != c)
      c = c / 2 + mix(3) % 4;
  }
  return (uint32_t)c;
}

APART uint32_t variadic(int count, ...) {
  va_list list;
  va_start(list, count);
  uint32_t total = 0;
  while (count-- > 0)
    total = total * 9 + (count & 1 ? va_arg(list, uint32_t) : (uint32_t)va_arg(list, double));
  va_end(list);
  return total;
}

APART uint32_t fill(volatile uint32_t *words, uint32_t count, uint32_t value) {
  for (uint32_t i = 0; i < count; i++)
    words[i] = value += i;
  return words[count / 2] + (uint32_t)((uintptr_t)words & 3);
}

// A frame pointer and a base pointer.
APART uint32_t realigned(uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e) {
  _Alignas(64) uint32_t fixed[8];
  uint32_t varying[a % 9 + 1];
  uint32_t first = fill(fixed, 8, b);
  return first + (c & 1 ? fill(varying, a % 9 + 1, d) : e) + fixed[3] * a + b * c + d * e;
}

// The prologue sinks below the early returns, and has a large frame to probe.
APART uint32_t late_frame(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  if (a % 3 == 0)
    return b;
  uint32_t e = a * b, f = b * c, g = c * d, h = d * a;
  if (e + f < g + h)
    return e ^ g;
  uint32_t large[10000];
  return fill(large, 4 + (e & 3), f / (g | 1) + h + a + b + c + d) + 1;
}

// Counted loops, which have instructions of their own on Armv8.1-M.
APART uint32_t counted(uint32_t *restrict to, const uint32_t *from, uint32_t count) {
  uint32_t total = 0;
  for (uint32_t i = 0; i < count; i++)
    to[i] = from[i] * 3 + 1;
  if (count > 5)
    for (uint32_t i = 0; i < count; i++)
      total += to[i] & 4 ? to[i] >> 2 : from[i] / (to[i] | 1);
  return total;
}

#ifdef __x86_64__
static _Thread_local uint32_t own[4];
#define CONVENTION(name)                                                                           \
  APART __attribute__((name)) void by_##name(uint32_t a, uint32_t b, uint32_t c, uint32_t d,       \
                                             uint32_t e) {                                         \
    for (uint32_t i = 0; i < a % 4; i++)                                                           \
      own[i] += b & 1 ? mix(c * i + d) : e * i + b;                                                \
  }
#define CONVENTIONS(X) X(preserve_most) X(preserve_all) X(regcall) X(ms_abi) X(swiftcall)
CONVENTIONS(CONVENTION)

APART uint32_t conventions(uint32_t a, uint32_t b, uint32_t c) {
  uint32_t d = a * b, e = b * c, f = a ^ c, g = d + e, h = e - f;
#define CALL(name)                                                                                 \
  by_##name(a, b, c, d, e);                                                                        \
  a += f, b ^= g, c += h, f *= d, g += e, h ^= own[a & 3];
  CONVENTIONS(CALL)
  return a + b + c + f + g + h;
}
#else
#define conventions(a, b, c) 0
#endif

int main(void) {
  uint32_t words[16], other[16];
  uint8_t out[12];
  for (int round = 0; round < 200; round++) {
    uint32_t a = mix(seed), b = mix(a), c = mix(b);
    mix(fill(words, 16, a));
    mix(table(a, b, c));
    mix(threaded(a, b));
    mix(crowded(words, round % 4));
    mix(bytes(out, a, b, c, c >> 8));
    mix(wide((uint64_t)a << 20, b, c) >> 9);
    mix(unordered(a % 5, round % 7 ? b % 5 : __builtin_nanf(""), c % 5));
    mix(variadic(4, a, (double)(b >> 4), c, 2.5));
    mix(realigned(a, b, c, a ^ b, b ^ c));
    mix(late_frame(a, b, c, a + c));
    mix(counted(other, words, a % 17));
    mix(conventions(a, b, c));
  }
  printf("%x\n", (unsigned)sum);
  return 0;
}

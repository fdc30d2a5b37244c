// Nests whose memory Polly, left to itself, models wrongly. Prints a checksum for each run.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOR(i, from, to) for (long i = (from); i < (to); i++)
#define ALL FOR(i, 0, 60) FOR(j, 0, 100)
#define NEST(name) __attribute__((noinline)) double name(long n, long flag, double *a, double *b)

typedef double Row[64];
typedef long Unaligned __attribute__((aligned(1)));

__attribute__((optnone)) static void fill(double *values, long n) {
  FOR(i, 0, n) values[i] = 1.0 / (i * 7 % 31 + 3);
}

__attribute__((optnone)) static unsigned long digest(const void *words, long n) {
  unsigned long sum = 0, bits;
  FOR(i, 0, n) {
    memcpy(&bits, (const char *)words + i * sizeof bits, sizeof bits);
    sum = ((sum << 5 | sum >> 59) ^ bits) * 0x9e3779b97f4a7c15u;
  }
  return sum;
}

// The two accesses of one iteration never meet, but those of two iterations do.
NEST(chosen) {
  double *p = flag ? a : a + 63, *q = flag ? a + 63 : a;
  FOR(j, 0, n) FOR(i, 0, n) p[i * 64 + j] = q[i * 64 + j] / 2 + 1;
  return 0;
}

// One address serves two accesses, of which the second reaches less.
NEST(shared_address) {
  FOR(j, 0, n) FOR(i, 0, n) {
    double *p = &a[i * 64 + j];
    b[i * 64 + j] = *p / 2 + 1;
    if (i < flag)
      *p = j;
  }
  return 0;
}

// The first two nests exclude each other, and the third runs with either.
NEST(either) {
  static double copy[6000];
  if (flag)
    ALL a[i * 100 + j + 6000] = i;
  else
    ALL a[i * 100 + j] = j;
  ALL copy[i * 100 + j] = b[5999 - i * 100 - j];
  return digest(copy, 6000);
}

// Allocated memory takes the type of its last store.
NEST(retyped) {
  long *words = (long *)b;
  FOR(i, 0, n) FOR(j, 0, n) a[4000 + i * 64 + j] = a[j * 64 + i];
  FOR(i, 0, n) FOR(j, 0, n) words[i * 64 + j] = i + j;
  return 0;
}

// The second load never runs, and its address would lie below zero.
NEST(far_below) {
  long away = flag ? -(1L << 48) : 1;
  FOR(j, 0, n) FOR(i, 0, n) {
    double value = a[i * 64 + j];
    if (value < 0)
      value = a[i * 64 + j + away];
    b[i * 64 + j] = value / 2 + 1;
  }
  return 0;
}

NEST(cleared_rows) {
  Row *x = (Row *)a;
  FOR(i, 10, n) {
    FOR(j, 0, n) x[i][j] += 1;
    memset(x[i + 1], 0, n * sizeof(double));
  }
  return 0;
}

NEST(straddling) {
  long(*x)[64] = (void *)a;
  memset(x, 1, 8 * 4096);
  digest(x, 1);
  FOR(j, 0, n) FOR(i, 1, n) x[i][j] = *(Unaligned *)((char *)x + i * 512 + j * 8 - 508) / 3 + i;
  return 0;
}

// The last life of `first` starts between two nests.
NEST(three_lives) {
  double sum = 0;
#pragma unroll
  FOR(life, 0, 3) {
    {
      double first[6000];
      if (life < 2) {
        fill(first, 6000);
      } else {
        ALL first[i * 100 + j] = a[i * 100 + j] + j;
        double second[6000];
        fill(second, 6000);
        sum += digest(second, 6000);
      }
      sum += digest(first, 6000);
    }
    if (life == 1)
      ALL a[i * 100 + j] += j;
  }
  return sum;
}

static inline void step(double *restrict to, double *restrict from) {
  ALL to[i * 100 + j] = j;
  to[0] = 1;
  double first = from[0];
  ALL to[i * 100 + j] += first + j;
}

// The arrays lie apart in each step, but one step's source is the last one's target.
NEST(taking_turns) {
  FOR(turn, 0, n * (b - a == 6000)) {
    step(a, b);
    double *was = a;
    a = b;
    b = was;
  }
  return 0;
}

// The vectoriser gathers the two loads, but where the rows are one, a store lies between them.
NEST(paired) {
  unsigned(*x)[128] = (void *)a;
  FOR(i, 0, n) FOR(j, 0, n) {
    x[i][2 * j] = x[flag][2 * j + 1] * 5 + j;
    x[i][2 * j + 1] = x[flag][2 * j] ^ 77;
  }
  return 0;
}

// Half of the value is overwritten before it is used.
NEST(half_overwritten) {
  char *bytes = (char *)a;
  long *words = (long *)b;
  FOR(i, 1, n) {
    long value = *(Unaligned *)(bytes + i * 64);
    *(Unaligned *)(bytes + i * 64 - 4) = i;
    FOR(k, 0, n) words[i * 64 + k] ^= value;
  }
  return 0;
}

#define NAMED(nest) {#nest, nest}

__attribute__((optnone)) int main(void) {
  enum { POOL = 12000 };
  struct {
    const char *name;
    typeof(chosen) *run;
  } nests[] = {NAMED(chosen),     NAMED(shared_address),  NAMED(either),
               NAMED(retyped),    NAMED(far_below),       NAMED(cleared_rows),
               NAMED(straddling), NAMED(three_lives),     NAMED(taking_turns),
               NAMED(paired),     NAMED(half_overwritten)};
  double *pool = malloc(POOL * sizeof *pool);
  const long sizes[] = {0, 5, 40}, gaps[] = {0, 127, 6000};
  FOR(k, 0, sizeof nests / sizeof *nests) FOR(size, 0, 3) FOR(flag, 0, 2) FOR(gap, 0, 3) {
    fill(pool, POOL);
    double result = nests[k].run(sizes[size], flag, pool, pool + gaps[gap]);
    printf("%s %a %lx\n", nests[k].name, result, digest(pool, POOL));
  }
}

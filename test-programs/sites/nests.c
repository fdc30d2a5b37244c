// Loop nests that an optimiser is likely to get wrong, and some that it must leave alone.
// Each runs on arrays that lie apart, coincide and overlap, and with sizes from 0.
#include <stdio.h>
#include <string.h>

#define NEST(name)                                                                                 \
  __attribute__((noinline)) double name(int n, long w, double *a, double *b, double *c)
#define FOR(i, low, high) for (int i = low; i < high; i++)
#define A(i, j) a[(i) * w + (j)]
#define B(i, j) b[(i) * w + (j)]
#define C(i, j) c[(i) * w + (j)]

NEST(columns) {
  FOR(j, 0, n) FOR(i, 0, n) A(2 * i, j) *= B(2 * i, j);
  return 0;
}

NEST(row_sums) {
  FOR(i, 0, n) {
    double sum = 0;
    FOR(j, 0, n) sum += B(i, j);
    a[i] = sum;
  }
  return 0;
}

NEST(in_memory) {
  FOR(j, 0, n) *a += b[j];
  return 0;
}

// Interchange would reverse the dependence.
NEST(antidiagonal) {
  FOR(j, 1, n) FOR(i, 0, n - 1) A(i, j) = A(i + 1, j - 1) * 0.3 + B(i, j);
  return 0;
}

// The order of this sum shows in its last bits, and it outlives the nest.
NEST(total) {
  double sum = 0;
  FOR(j, 0, n) FOR(i, 0, n) A(i, j) = sum += B(i, j);
  return sum;
}

NEST(last_found) {
  double found = -1;
  FOR(j, 0, n) FOR(i, 0, n) if (B(i, j) > C(i, j)) found = A(i, j) = B(i, j);
  return found;
}

NEST(triangle) {
  FOR(i, 0, n) {
    double rest = b[i];
    FOR(j, 0, i) rest -= C(i, j) * a[j];
    a[i] = rest / 3;
  }
  return 0;
}

NEST(sweeps) {
  FOR(t, 0, 5) {
    FOR(i, 1, n) FOR(j, 1, n) A(i, j) = (B(i - 1, j) + B(i + 1, j) + B(i, j - 1)) / 3;
    FOR(i, 1, n) FOR(j, 1, n) B(i, j) = A(i, j);
  }
  return 0;
}

// The arrays of one run of the nest are not those of the next.
NEST(swapped) {
  FOR(t, 0, n % 4) {
    FOR(j, 0, n) FOR(i, 0, n) A(i, j) += B(0, 0) * C(i, j);
    double *old = a;
    a = b;
    b = old;
  }
  return 0;
}

// Unrolling makes the operands of the multiply-add constant.
NEST(counted) {
  FOR(i, 0, 40) FOR(j, 0, n) A(i, j) *= i * 0.3 + 0.7;
  return 0;
}

NEST(delayed) {
  double before = 0;
  FOR(j, 0, n) {
    double now = b[j];
    a[j] = now - before;
    before = now;
  }
  return 0;
}

NEST(turning) {
  int k = *c * 40;
  double sum = 0;
  FOR(j, 0, n) {
    double value = b[j];
    if (j >= k)
      value = c[j - k] / value;
    a[j] = value;
  }
  FOR(j, 0, n) if (j < k) sum += b[j];
  else sum *= c[j];
  return sum;
}

NEST(kept_volatile) {
  FOR(j, 0, n) FOR(i, 0, n) * (volatile double *)&A(i, j) = B(i, j);
  return 0;
}

NEST(kept_pragma) {
#pragma clang loop vectorize(disable)
  FOR(j, 0, n) FOR(i, 0, n) A(i, j) = B(i, j);
  return 0;
}

NEST(kept_narrow) {
  for (unsigned char j = 250; j != (unsigned char)(250 + n); j++)
    FOR(i, 0, n) A(i, j) = B(i, j);
  return 0;
}

NEST(kept_assumption) {
  __builtin_assume(n < 100);
  FOR(j, 0, n) FOR(i, 0, n) A(i, j) = B(i, j);
  return 0;
}

enum { ARRAY = 5000 };
static double pool[3 * ARRAY];

__attribute__((optnone)) int main(void) {
  typeof(columns) *nests[] = {columns,       row_sums,    in_memory,   antidiagonal,
                              total,         last_found,  triangle,    sweeps,
                              swapped,       counted,     delayed,     turning,
                              kept_volatile, kept_pragma, kept_narrow, kept_assumption};
  // The size, the length of a row, and where the second and third arrays start.
  static const int cases[][4] = {{0, 48, ARRAY, 2 * ARRAY},   {1, 48, ARRAY, 2 * ARRAY},
                                 {16, 48, ARRAY, 2 * ARRAY},  {39, 48, ARRAY, 2 * ARRAY},
                                 {19, -48, ARRAY, 2 * ARRAY}, {19, 5, ARRAY, 2 * ARRAY},
                                 {19, 48, 0, ARRAY},          {19, 48, 1, 49},
                                 {19, 48, 18 * 48 + 18, -18}};
  FOR(nest, 0, sizeof nests / sizeof *nests) FOR(k, 0, sizeof cases / sizeof *cases) {
    FOR(i, 0, 3 * ARRAY) pool[i] = 1.0 / (i * 7 % 31 + 3);
    double *a = pool + ARRAY / 2;
    pool[0] = nests[nest](cases[k][0], cases[k][1], a, a + cases[k][2], a + cases[k][3]);
    unsigned long long sum = 0, bits;
    FOR(i, 0, 3 * ARRAY) {
      memcpy(&bits, pool + i, sizeof bits);
      sum = ((sum << 5 | sum >> 59) ^ bits) * 0x9e3779b97f4a7c15u;
    }
    printf("%d %d %llx\n", nest, k, sum);
  }
}

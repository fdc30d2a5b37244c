// Loops whose features can be told by eye. Nothing runs them.
struct node {
  struct node *next;
  int value;
};

void work(int);
void fail(void) __attribute__((noreturn));

void scale(int n, float *a, const float *b) {
  for (int i = 0; i < n; i++)
    a[i] = 3 * b[i];
}

void column_sums(int n, double a[n][n], double *sums) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      sums[j] += a[i][j];
}

void flat_transpose(int n, int *restrict to, const int *restrict from) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      to[i * n + j] = from[j * n + i];
}

void upper_triangle(int n, double a[restrict n][n], const double *restrict x) {
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++)
      a[i][j] += x[j];
}

void smear(int n, int steps, double a[n][n]) {
  for (int t = 0; t < steps; t++)
    for (int i = 1; i < n; i++)
      for (int j = 1; j < n - 1; j++)
        a[i][j] = a[i][j - 1] + a[i - 1][j + 1];
}

void echo(long n, double *a) {
  for (long i = 3; i < n; i++)
    a[i] = a[i - 3] / 7 + a[i];
}

void every_third(long n, long *a) {
  for (long i = 0; i < n; i += 3)
    a[i] *= 5;
}

void histogram(int n, const unsigned char *text, int *counts) {
  for (int i = 0; i < n; i++)
    counts[text[i]]++;
}

int total(const struct node *list) {
  int sum = 0;
  for (; list; list = list->next)
    sum += list->value;
  return sum;
}

void two_halves(int n, int middle, volatile int *a) {
  for (int i = 0; i < n; i++)
    if (i < middle)
      a[i] = 1;
    else
      work(i);
}

int find(int n, const int *a, int wanted) {
  for (int i = 0; i < n; i++)
    if (a[i] == wanted)
      return i;
  return -1;
}

void scaled_by_pointer(int n, double a[n][n], double b[n][n], const double *factor) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] = b[i][j] * factor[i];
}

void small_blocks(int n, int m, float to[n][6][6], const float from[n][6][6], float *weights) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < m; i++)
      for (int j = 0; j < m; j++)
        to[k][i][j] += from[k][i][j] * weights[2 * i + j];
}

void short_rows(int n, int m, float *weights) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      weights[3 * i + j] *= 2;
}

static __attribute__((noinline)) void dispatch(int kind, int *state) {
  switch (kind) {
  case 1:
    work(*state);
    break;
  case 20:
    work(++*state);
    break;
  case 300:
    *state = 7;
    break;
  case 4000:
    fail();
  case 50000:
    work(-1);
    *state ^= 1;
  }
}

int with_state(int kind) {
  int state = kind;
  dispatch(kind, &state);
  return state;
}

static __attribute__((noinline)) void leaf(int i) { work(i); }

static __attribute__((noinline, noreturn)) void give_up(void) {
  work(0);
  fail();
}

static __attribute__((noinline)) void descend(int depth) {
  if (depth > 0)
    descend(depth - 1);
  work(depth);
}

void hundred_calls(int depth) {
  for (int i = 0; i < 100; i++)
    leaf(i);
  descend(depth);
  if (depth == 42)
    give_up();
}

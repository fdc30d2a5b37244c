// The program of which the samples in this folder were made. Their plans match it, so leave it be.
int printf(const char *, ...);

enum { N = 160 };
static double a[N][N], c[N][N];

__attribute__((noinline)) void gram(int n, double x[n][n], double y[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        y[i][j] += x[k][i] * x[k][j];
}

int main(void) {
  for (int i = 0; i < N * N; i++)
    a[i / N][i % N] = i % 7;
  for (int round = 0; round < 8; round++)
    gram(N, a, c);
  printf("%f\n", c[3][5]);
}

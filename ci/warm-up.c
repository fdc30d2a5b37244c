// Takes the plugin down its usual paths, so that ci/archive-classes sees the classes they load.
#include <stdio.h>
#include <string.h>

static int weight(int letter) {
  switch (letter) {
  case 'a':
    return 3;
  case 'b':
    return 11;
  case 'c':
    return 7;
  default:
    return putchar(letter);
  }
}

int weigh(const char *text) {
  int sum = 0;
  for (size_t i = 0; i < strlen(text); i++)
    sum += weight(text[i]);
  return sum;
}

double report(const char *text, double scale) {
  printf("%s %d\n", text, weigh(text));
  return *text ? scale * report(text + 1, scale) : 1.5;
}

void gram(int n, double a[n][n], double c[n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i][j] += a[k][i] * a[k][j];
}

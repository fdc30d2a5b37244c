/* Branches, a switch and an indirect call that go one way far more often than the other. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static volatile int sink;

__attribute__((noinline)) void choose(int i) {
  if (i % 100 == 0)
    sink = sink * 3;
  else
    sink = sink + i, sink = sink ^ 5;
}

__attribute__((noinline)) void dispatch(int i) {
  switch (i) {
  case 1:
    sink = sink + 1;
    break;
  case 5:
  case 9:
    puts("five or nine");
    break;
  case 2000:
    abort();
  }
}

static int usual(int x) { return x * 12345; }
static int rare(int x) { return x - 1; }
int (*operations[])(int) = {rare, usual};

__attribute__((noinline)) int apply(int i) { return operations[i != 7](i) + 1; }

/* The run never enters it. Built for size, it would not be vectorised. */
void unvisited(float *restrict to, const float *from, int count) {
  for (int i = 0; i < count; i++)
    to[i] += from[i];
}

int main(int argc, char **argv) {
  for (int i = 0; i < 1000; i++) {
    choose(i);
    dispatch(i);
    sink = sink ^ apply(i);
  }
  printf("%d\n", sink);
  fflush(stdout);
  if (argc > 1)
    sleep(atoi(argv[1]));
  _exit(0);
}

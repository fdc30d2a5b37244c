// LLVM 19's loop-interchange swaps these loops, although each round reads what the last one wrote.
// Exits with 1 if that happened.
__attribute__((noinline)) void shift(int *a, unsigned rounds, unsigned n) {
  for (unsigned long round = 0; round < rounds; round++)
    for (unsigned long i = 0; i < n; i++)
      a[i] = a[i + 1] + 1;
}

int main(void) {
  int a[] = {0, 10, 20, 30, 40};
  volatile unsigned rounds = 3, n = 4;
  shift(a, rounds, n);
  return a[0] != 33;
}

// Loops that LLVM unrolls, vectorises or turns into library calls, unless a flag forbids it.
void clear(char *bytes, unsigned long count) {
  for (unsigned long i = 0; i < count; i++)
    bytes[i] = 0;
}

void add(int *restrict sums, const int *restrict terms) {
  for (int i = 0; i < 1024; i++)
    sums[i] += terms[i];
}

static int square(int x) { return x * x; }

int norm(const int *vector) {
  int sum = 0;
  for (int i = 0; i < 2; i++)
    sum += square(vector[i]);
  return sum;
}

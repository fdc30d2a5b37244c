// Parallel loops, reductions, critical sections and tasks.
#include "check.h"

long fibonacci(int index) {
  if (index < 2)
    return index;
  long first, second;
#pragma omp task shared(first)
  first = fibonacci(index - 1);
#pragma omp task shared(second)
  second = fibonacci(index - 2);
#pragma omp taskwait
  return first + second;
}

int main(void) {
  static int squares[1000];
  int count = opaque(1000), threads = 0;
  long sum = 0, tenth = 0;
#pragma omp parallel num_threads(2)
  {
#pragma omp for
    for (int i = 0; i < count; i++)
      squares[i] = i * i;
#pragma omp for reduction(+ : sum) schedule(dynamic, 64)
    for (int i = 0; i < count; i++)
      sum += squares[i];
#pragma omp critical
    threads++;
#pragma omp single
    tenth = fibonacci(10);
  }
  CHECK(sum == 332833500 && threads == 2 && tenth == 55);
}

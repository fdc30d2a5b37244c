// A noinline or optnone function keeps a frame of its own.
#include "check.h"

__attribute__((noinline)) static void *caller_of_noinline(void) {
  return __builtin_return_address(0);
}

__attribute__((noinline, optnone)) int untouched(int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += i * 2 + 0;
  return sum;
}

__attribute__((noinline, optnone)) int untouched_twin(int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += i * 2 + 0;
  return sum;
}

int total(int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += i % 2 ? untouched(i) : untouched_twin(i + 1);
  return sum;
}

int main(void) {
  CHECK(caller_of_noinline() != __builtin_return_address(0));
  CHECK(total(opaque(4)) == 12);
}

// Inline assembly for x86-64 that counts on its place: immediates, clobbers, labels, asm goto.
#include "check.h"

#define ROTATE(value, places) __asm__("roll %1, %0" : "+r"(value) : "I"(places) : "cc")

// Its operand is an immediate only once it is inlined.
static inline __attribute__((always_inline)) unsigned rotate(unsigned value, int places) {
  ROTATE(value, places);
  return value;
}

// A second copy of this function would define the label twice.
int labelled(int value) {
  __asm__ volatile("only_one_of_these: incl %0" : "+r"(value) : : "cc");
  return value;
}

__attribute__((naked)) int naked_sum(int left, int right) {
  __asm__("leal (%rdi,%rsi), %eax; ret");
}

int is_zero(int value) {
  __asm__ goto("testl %0, %0; jz %l1" : : "r"(value) : "cc" : zero);
  return 0;
zero:
  return 1;
}

int clobbers(int value) {
  int kept = value * 3;
  __asm__ volatile("xorl %%ebx, %%ebx; xorl %%ebp, %%ebp" : : : "rbx", "rbp", "cc", "memory");
  return kept + value;
}

unsigned scramble(unsigned value, int rounds) {
  for (int i = 0; i < rounds; i++)
    value = is_zero(i & 1) ? rotate(value, 4) : rotate(value, 12);
  return value;
}

int count_zeros(const int *values, int count) {
  int zeros = 0;
  for (int i = 0; i < count; i++)
    zeros += values[i] == 0 ? 1 : values[i] < 0 ? 100 : 0;
  return zeros;
}

int main(void) {
  int (*volatile call_labelled)(int) = labelled;
  int values[] = {0, opaque(3), 0, -1};
  CHECK(scramble(opaque(0x1234), opaque(2)) == 0x12340000);
  CHECK(call_labelled(1) == 2 && naked_sum(opaque(2), 3) == 5 && clobbers(opaque(2)) == 8);
  CHECK(count_zeros(values, opaque(4)) == 102);
}

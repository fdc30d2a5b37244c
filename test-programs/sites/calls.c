// Three calls of a function that stock leaves, three of one that it inlines, and calls that must
// stay whatever a plan says. EDITED adds code that has nothing to do with any of them.
#include <alloca.h>
#include <setjmp.h>
#include <stdio.h>

#define APART __attribute__((noinline))
#define WORK(n) (sum = sum * 31 + n, sum = sum / 3 + sum % 7, sum = sum ^ sum >> 5, sum = sum + n)

volatile unsigned sum;

APART void mark(void) { sum = sum + 1; }
void large(unsigned n) { WORK(n), WORK(n); }
void small(unsigned n) { sum = n; }

#ifdef EDITED
void other(unsigned n) { WORK(n), WORK(n + 1); }
void earlier(void) { large(9), small(9), large(8); }
#else
#define other(n) (void)0
#endif

APART void calls_large(void) {
  other(1);
  mark(), large(1), mark(), large(2), mark(), large(3), mark();
}

APART void calls_small(void) {
  other(1);
  mark(), small(sum), mark(), small(sum + 1), mark(), small(sum * 2), mark();
}

APART void kept_apart(void) { WORK(1); }
__attribute__((target("sse4.2"))) void needs_feature(void) { WORK(2); }
__attribute__((weak)) void replaceable(void) { WORK(3); }
__attribute__((section(".text.in_ram"))) void placed(void) { WORK(4), WORK(5); }

void jumps(void) {
  jmp_buf start;
  if (!setjmp(start))
    longjmp(start, 1);
}

void allocates(void) {
  volatile char *bytes = alloca(sum % 64 + 1);
  sum = sum + (*bytes = 3);
}

void recurses(unsigned depth) {
  if (depth > 0)
    recurses(depth - 1), WORK(depth);
}

APART void calls_the_rest(void) {
  kept_apart(), needs_feature(), replaceable(), placed(), jumps(), allocates(), recurses(sum % 5);
  large(4), mark();
}

int main(void) {
  calls_large();
  printf("%x\n", sum);
  calls_small();
  calls_the_rest();
  printf("%x\n", sum);
}

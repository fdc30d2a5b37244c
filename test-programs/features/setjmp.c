// After a longjmp, volatile locals and those that did not change hold their values.
#include "check.h"
#include <setjmp.h>

static jmp_buf handler;

void descend(int depth, int code) {
  volatile int frame[8];
  for (int i = 0; i < 8; i++)
    frame[i] = depth + i;
  if (depth == 0)
    longjmp(handler, code);
  if (depth > 0)
    descend(depth - 1, code);
  CHECK(frame[0] < 0);
}

int retry(int limit) {
  int unchanged = limit * 7 + opaque(1);
  volatile int tries = 0;
  if (setjmp(handler) == 3)
    tries += 100;
  if (tries % 100 < limit) {
    tries++;
    descend(tries % 100, tries);
  }
  return tries + unchanged;
}

int main(void) {
  CHECK(retry(opaque(5)) == 105 + 36);
  CHECK(retry(opaque(2)) == 2 + 15);
}

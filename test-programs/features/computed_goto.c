// Threaded code, through a table of labels and through their differences.
#include "check.h"

int run(const unsigned char *code, int value) {
  static void *const labels[] = {&&increment, &&twice, &&repeat, &&stop};
  const unsigned char *start = code;
  goto *labels[*code++];
increment:
  value++;
  goto *labels[*code++];
twice:
  value *= 2;
  goto *labels[*code++];
repeat:
  if (value < 100)
    code = start;
  goto *labels[*code++];
stop:
  return value;
}

int pick(int which) {
  static const int offsets[] = {&&first - &&first, &&second - &&first, &&third - &&first};
  goto *(&&first + offsets[which]);
first:
  return opaque(10);
second:
  return opaque(20) + which;
third:
  return opaque(30) * which;
}

int main(void) {
  static const unsigned char code[] = {0, 1, 2, 0, 3};
  CHECK(run(code, opaque(0)) == 127);
  CHECK(pick(opaque(0)) == 10 && pick(opaque(1)) == 21 && pick(opaque(2)) == 60);
}

#include "node.h"

static void sort(int16_t *values, int count) {
  for (int sorted = 1; sorted < count; sorted++)
    for (int at = sorted; at > 0 && values[at - 1] > values[at]; at--) {
      int16_t larger = values[at - 1];
      values[at - 1] = values[at];
      values[at] = larger;
    }
}

static int append(char *text, int length, const char *name, int value) {
  while (*name)
    text[length++] = *name++;
  if (value < 0) {
    text[length++] = '-';
    value = -value;
  }
  int unit = 1;
  while (value / unit >= 10)
    unit *= 10;
  for (; unit > 0; unit /= 10)
    text[length++] = (char)('0' + value / unit % 10);
  return length;
}

/* Sorts the values, and writes a line of at most 80 bytes. Returns its length. */
int summarise(int16_t *values, int count, char *text) {
  int sum = 0, crossings = 0;
  for (int at = 0; at < count; at++) {
    sum += values[at];
    crossings += at > 0 && (values[at] < 0) != (values[at - 1] < 0);
  }
  sort(values, count);
  int length = append(text, 0, "least ", values[0]);
  length = append(text, length, ", median ", values[count / 2]);
  length = append(text, length, ", mean ", sum / count);
  length = append(text, length, ", crossings ", crossings);
  text[length++] = '\n';
  text[length] = 0;
  return length;
}

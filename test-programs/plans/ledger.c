// Code that mentions its own file and lines, and that has two variants by -DWIDE.
#include <assert.h>
#include <stdio.h>

#ifdef WIDE
typedef long long amount;
#else
typedef int amount;
#endif

amount total(const amount *entries, int count) {
  assert(count >= 0);
  amount sum = 0;
  for (int i = 0; i < count; i++)
    sum += entries[i] * 31;
  return sum;
}

void order(amount *entries, int count) {
  assert(entries);
  for (int gap = count / 2; gap > 0; gap /= 2)
    for (int i = gap; i < count; i++) {
      amount moved = entries[i];
      int j = i;
      for (; j >= gap && entries[j - gap] > moved; j -= gap)
        entries[j] = entries[j - gap];
      entries[j] = moved;
    }
}

int overdrawn(const amount *entries, int count) {
  static int reports;
  for (int i = 0; i < count; i++)
    if (total(entries, i + 1) < 0) {
      fprintf(stderr, "%s:%d: overdrawn at %d\n", __FILE__, __LINE__, i);
      printf("report %d\n", ++reports);
    }
  return reports;
}

int main(void) {
  amount entries[] = {5, 9, 2, 7, 11, 3, 8};
  order(entries, 7);
  printf("%lld %d\n", (long long)total(entries, 7), overdrawn(entries, 7));
}

// The benchmark. Any argument makes it print its time too.
#include <stdio.h>
#include <time.h>

unsigned rounds(unsigned *values, int count, int times);

int main(int count, char **arguments) {
  (void)arguments;
  static unsigned values[1000] = {1};
  printf("%u\n", rounds(values, 1000, 1000));
  if (count > 1)
    printf("took %.3f ms, 0 MFLOPS\n", (double)clock() * 1e3 / CLOCKS_PER_SEC);
  return 0;
}

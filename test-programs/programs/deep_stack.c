// Firmware in which inlining saves bytes and costs stack: once `send` is inlined, its packet stays
// on the stack during `service`. The program prints how much stack it used.
#include <stdio.h>

enum { PAINTED = 8192, PAINT = 0xa5 };

__attribute__((noinline)) void transmit(volatile int *packet) { packet[255] = packet[0]; }

__attribute__((noinline)) int service(void) {
  volatile int scratch[256];
  scratch[0] = 1;
  transmit(scratch);
  return 1;
}

// The inliner counts the loop's instructions, but with constant arguments it folds away.
static void send(int terms, int step) {
  volatile int packet[256];
  int sum = 0;
  for (int i = 0; i < terms; i++)
    sum += (i * step + 3) * i + step;
  packet[0] = sum;
  transmit(packet);
}

__attribute__((noinline)) int poll(void) {
  send(5, 2);
  int served = service();
  send(9, 3);
  return served;
}

int main(void) {
  volatile unsigned char *bottom = (unsigned char *)__builtin_frame_address(0) - PAINTED;
  for (int i = 0; i < PAINTED - 64; i++)
    bottom[i] = PAINT;
  poll();
  int untouched = 0;
  while (bottom[untouched] == PAINT)
    untouched++;
  printf("%d\n", PAINTED - untouched);
}

// Lets code for any 32-bit Arm core run under qemu-arm: an entry, and a printf for one number.
int main(void);

__attribute__((naked)) static void call_linux(int a, const void *b, int c, int number) {
  __asm__("push {r7, lr}; mov r7, r3; svc 0; pop {r7, pc}");
}

int printf(const char *format, unsigned number) {
  char text[9];
  for (int digit = 0; digit < 8; digit++)
    text[digit] = "0123456789abcdef"[number >> (28 - 4 * digit) & 15];
  text[8] = '\n';
  call_linux(1, text, sizeof text, 4);
  return sizeof text;
}

void _start(void) { call_linux(main(), 0, 0, 1); }

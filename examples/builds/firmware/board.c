/* Starts the node on a Cortex-M, and prints through the debugger's semihosting. */
#include "../src/node.h"

/* Naked, since the calling convention has already put the two in r0 and r1. */
__attribute__((naked)) static void semihost(int operation, uintptr_t parameter) {
  __asm__("bkpt 0xab; bx lr");
}

void print(const char *text) { semihost(/* SYS_WRITE0 */ 0x04, (uintptr_t)text); }

void reset(void) {
  uintptr_t reason = run() == 0 ? /* ApplicationExit */ 0x20026 : /* RunTimeError */ 0x20023;
  semihost(/* SYS_EXIT */ 0x18, reason);
}

__attribute__((used, section(".reset"))) static void (*const reset_vector)(void) = reset;

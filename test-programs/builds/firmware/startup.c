#include "firmware.h"

enum { WRITE_TEXT = 4, EXIT = 0x18, EXITED = 0x20026, FAULTED = 0x20023 };

static void ask_host(int request, uintptr_t argument) {
  register int r0 __asm__("r0") = request;
  register uintptr_t r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void print(const char *text) { ask_host(WRITE_TEXT, (uintptr_t)text); }

void reset(void) { ask_host(EXIT, run() ? FAULTED : EXITED); }

extern char stack_top[];
__attribute__((used, section(".vectors"))) static const void *const vectors[] = {stack_top, reset};

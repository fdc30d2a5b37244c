// What is marked used stays, and what has a section stays in it, twins included.
#include "check.h"

#define FACTORIAL(count)                                                                           \
  int product = 1;                                                                                 \
  for (int i = 2; i <= count; i++)                                                                 \
    product *= opaque(i);                                                                          \
  return product
#define REGISTER(function)                                                                         \
  __attribute__((used, section("handlers"))) static int (*const entry_##function)(int) = function

extern int (*const __start_handlers[])(int), (*const __stop_handlers[])(int);
extern const char __start_in_ram[], __stop_in_ram[];

__attribute__((section("in_ram"))) static int in_ram_twin(int count) { FACTORIAL(count); }
static int in_flash_twin(int count) { FACTORIAL(count); }
REGISTER(in_ram_twin);
REGISTER(in_flash_twin);

// Only assembly names these two.
__attribute__((used)) static int first_hidden(int count) { FACTORIAL(count); }
__attribute__((used)) static int second_hidden(int count) { FACTORIAL(count); }
__asm__(".pushsection handlers, \"aw\"; .quad first_hidden, second_hidden; .popsection");

int main(void) {
  int in_ram = 0;
  CHECK(__stop_handlers - __start_handlers == 4);
  for (int (*const *handler)(int) = __start_handlers; handler < __stop_handlers; handler++) {
    CHECK((*handler)(5) == 120);
    in_ram += (const char *)*handler >= __start_in_ram && (const char *)*handler < __stop_in_ram;
  }
  CHECK(in_ram == 1);
}

// While flash is being erased no code may run from it, and stock inlines `unlock` into RAM.
#define REGISTER(offset) (*(volatile unsigned *)(0x40022000 + (offset)))

static inline void unlock(unsigned page) {
  REGISTER(16) = page;
  REGISTER(400) = 0x45670123;
  REGISTER(800) = 0xCDEF89AB;
}

__attribute__((section(".ramfunc"), noinline)) void await_flash(void) {
  while (REGISTER(12) & 1)
    continue;
}

__attribute__((section(".ramfunc"))) void erase(unsigned page) {
  unlock(page), await_flash(), unlock(3), await_flash(), unlock(9), await_flash();
  unlock(77), await_flash(), unlock(5), await_flash(), unlock(11);
}

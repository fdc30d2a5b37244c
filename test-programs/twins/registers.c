// For RISC-V: two functions that differ only in a register's name, which IR holds as metadata.
register unsigned long thread_pointer __asm__("tp");
register unsigned long global_pointer __asm__("gp");
void show(unsigned long);

static void show_thread(void) { show(thread_pointer), show(1), show(2), show(3); }
static void show_global(void) { show(global_pointer), show(1), show(2), show(3); }

void show_all(void) { show_thread(), show_global(), show_thread(), show_global(); }

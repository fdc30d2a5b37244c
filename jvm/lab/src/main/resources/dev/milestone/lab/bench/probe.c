/* Linked into a copy of a program with --wrap=main, it prints how much stack and time main took. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef __linux__
enum { PAINTED_BYTES = 2 << 20 };

static void start_clock(void) {}

/* Nanoseconds of CPU, in all threads. */
static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return time.tv_sec * UINT64_C(1000000000) + time.tv_nsec;
}
#else
enum { PAINTED_BYTES = 1000 << 10 };

/* The MPS2 board's timer counts down at 25 MHz, and qemu's -icount makes an instruction 1 ns. */
static volatile struct {
  uint32_t control, value, reload;
} *const timer = (void *)0x40000000;

static void start_clock(void) {
  timer->reload = timer->value = UINT32_MAX;
  timer->control = 1;
}

/* Instructions, in steps of 40. */
static uint64_t now(void) { return (UINT32_MAX - timer->value) * UINT64_C(40); }
#endif

static const uint32_t PAINT = 0xc5a39d71;
static uintptr_t top, bottom;
static uint64_t started;

int __real_main(int, char **, char **);

__attribute__((noinline)) static void paint(void) {
  volatile uint32_t area[PAINTED_BYTES / sizeof PAINT];
  for (size_t i = 0; i < sizeof area / sizeof *area; i++)
    area[i] = PAINT;
  bottom = (uintptr_t)area;
}

static void report(void) {
  if (!top)
    return;
  /* The clock first, since the scan is slow; the C library needs next to no stack for it. */
  uint64_t time = now() - started;
  uintptr_t deepest = bottom;
  while (deepest < top && *(volatile uint32_t *)deepest == PAINT)
    deepest += sizeof PAINT;
  if (deepest == bottom)
    fprintf(stderr, "\nprobe: the stack is deeper than %d bytes\n", PAINTED_BYTES);
  else
    fprintf(stderr, "\nprobe: stack %lu time %llu\n", (unsigned long)(top - deepest),
            (unsigned long long)time);
  top = 0;
}

int __wrap_main(int count, char **arguments, char **environment) {
  /* Aligned, so that frames which align themselves do so alike wherever the stack begins. */
  _Alignas(64) volatile char mark = 0;
  top = (uintptr_t)&mark;
  atexit(report);
  start_clock();
  paint();
  started = now();
  int status = __real_main(count, arguments, environment);
  report();
  return status;
}

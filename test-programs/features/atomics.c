// Volatile accesses are neither merged nor dropped, and atomics order two threads.
#include "check.h"
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { ROUNDS = 20000, PAGE = 4096, SINGLE_STEP = 0x100, FLAGS_REGISTER = 17 };

static atomic_int counter, published;
static atomic_flag lock = ATOMIC_FLAG_INIT;
static int guarded, message;

// A device's register: each access faults, is counted, and is then let through for one step.
static volatile int *device;
static volatile sig_atomic_t accesses;

static void on_trap(int signal, siginfo_t *info, void *context) {
  greg_t *registers = (greg_t *)&((ucontext_t *)context)->uc_mcontext;
  int faulted = signal == SIGSEGV;
  accesses += faulted;
  mprotect((void *)device, PAGE, faulted ? PROT_READ | PROT_WRITE : PROT_NONE);
  registers[FLAGS_REGISTER] ^= SINGLE_STEP;
}

int drive(int pulses) {
  int seen = 0;
  for (int i = 0; i < pulses; i++) {
    *device = 1;
    *device = 1;
    (void)*device;
    seen += *device;
  }
  return seen;
}

void *work(void *publishes) {
  for (int i = 0; i < ROUNDS; i++) {
    atomic_fetch_add_explicit(&counter, 1, memory_order_relaxed);
    while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire))
      sched_yield();
    guarded++;
    atomic_flag_clear_explicit(&lock, memory_order_release);
  }
  if (publishes) {
    message = 42;
    atomic_store_explicit(&published, 1, memory_order_release);
  }
  return NULL;
}

int main(void) {
  pthread_t other;
  CHECK(pthread_create(&other, NULL, work, &other) == 0);
  work(NULL);
  while (!atomic_load_explicit(&published, memory_order_acquire)) {
  }
  CHECK(message == 42 && counter == 2 * ROUNDS && guarded == 2 * ROUNDS);
  pthread_join(other, NULL);

  struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO};
  sigaction(SIGSEGV, &action, NULL);
  sigaction(SIGTRAP, &action, NULL);
  device = mmap(NULL, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(drive(opaque(3)) == 3 && accesses == 12);
}

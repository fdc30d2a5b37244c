// Preloaded into a run, this samples the program counter of each thread, in the processes that
// start with one of the build's images mapped. In any other process it does nothing.
//
// Timers on CPU time fire only at the kernel's tick, which is too coarse for a run of 20 ms. So
// the timer runs on wall time, and each sample is weighted by the CPU time since the last.
#include "samples.h"
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

// SIGURG is ignored by default, so a program that resets its handlers survives it.
enum { TICK = SIGURG, MOST_IMAGES = 1024, MOST_OBJECTS = 512, FOREIGN = -1, MOST_BACK_OFF = 32 };

struct FileId {
  dev_t device;
  ino_t inode;
};

// A loaded object, and which image it is.
struct Object {
  const struct link_map *_Atomic map;
  ElfW(Addr) base;
  int image;
};

struct Thread {
  timer_t timer;
  bool timed;
  int backOff;
  int64_t cpu;
};

static struct Samples *samples;
static int64_t period;
static struct FileId images[MOST_IMAGES];
static int imageCount;
static struct Object objects[MOST_OBJECTS];
static _Atomic int objectCount;
static pthread_key_t threadEnd;
static _Thread_local struct Thread self __attribute__((tls_model("initial-exec")));

static void *programCounter(const ucontext_t *context) {
#if defined(__x86_64__)
  return (void *)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
  return (void *)context->uc_mcontext.pc;
#elif defined(__riscv)
  return (void *)context->uc_mcontext.__gregs[REG_PC];
#else
  (void)context;
  return NULL;
#endif
}

static int identify(const struct link_map *map) {
  struct stat file;
  if (stat(*map->l_name ? map->l_name : "/proc/self/exe", &file) == 0)
    for (int i = 0; i < imageCount; i++)
      if (images[i].device == file.st_dev && images[i].inode == file.st_ino)
        return i;
  return FOREIGN;
}

// Safe in a signal handler, where it first meets the objects that dlopen loads.
static int imageOf(const struct link_map *map) {
  for (int i = 0; i < objectCount && i < MOST_OBJECTS; i++)
    if (objects[i].map == map && objects[i].base == map->l_addr)
      return objects[i].image;
  int image = identify(map);
  int slot = objectCount < MOST_OBJECTS ? objectCount++ : MOST_OBJECTS;
  if (slot < MOST_OBJECTS) {
    objects[slot].base = map->l_addr;
    objects[slot].image = image;
    objects[slot].map = map;
  }
  return image;
}

static int64_t threadCpu(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static void setTimer(int backOff) {
  int64_t nanoseconds = period * backOff;
  struct timespec interval = {nanoseconds / 1000000000, nanoseconds % 1000000000};
  timer_settime(self.timer, 0, &(struct itimerspec){interval, interval}, NULL);
  self.backOff = backOff;
}

static void record(void *address, int64_t spent) {
  struct dl_find_object found;
  if (_dl_find_object(address, &found) != 0)
    return;
  int image = imageOf(found.dlfo_link_map);
  if (image == FOREIGN)
    return;
  uint64_t slot = samples->count++;
  if (slot < MOST_SAMPLES)
    samples->taken[slot] = (struct Sample){(uintptr_t)address - found.dlfo_link_map->l_addr, image,
                                           spent < INT_MAX ? spent : INT_MAX};
}

static void onTick(int signal, siginfo_t *cause, void *context) {
  (void)signal;
  if (cause->si_code != SI_TIMER || !self.timed)
    return;
  int savedErrno = errno;
  int64_t cpu = threadCpu();
  int64_t spent = cpu - self.cpu;
  self.cpu = cpu;
  record(programCounter(context), spent);
  // A thread that waits is woken less and less often.
  bool waits = spent < period * self.backOff / 4;
  if (waits && self.backOff < MOST_BACK_OFF)
    setTimer(2 * self.backOff);
  else if (!waits && self.backOff > 1)
    setTimer(1);
  errno = savedErrno;
}

static void startTimer(void) {
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TICK};
  event._sigev_un._tid = gettid();
  self.timed = timer_create(CLOCK_MONOTONIC, &event, &self.timer) == 0;
  if (!self.timed)
    return;
  pthread_setspecific(threadEnd, &self);
  self.cpu = threadCpu();
  setTimer(1);
}

static void stopTimer(void *unused) {
  (void)unused;
  self.timed = false;
  timer_delete(self.timer);
}

static void readImages(const char *lines) {
  for (const char *end; imageCount < MOST_IMAGES && (end = strchr(lines, '\n')); lines = end + 1) {
    char *path = strndup(lines, end - lines);
    struct stat file;
    if (path && stat(path, &file) == 0)
      images[imageCount] = (struct FileId){file.st_dev, file.st_ino};
    imageCount++;
    free(path);
  }
}

static bool mapsAnImage(void) {
  bool any = false;
  for (const struct link_map *map = _r_debug.r_map; map; map = map->l_next)
    any |= imageOf(map) != FOREIGN;
  return any;
}

static bool mapSamples(const char *path) {
  int file = open(path, O_RDWR);
  if (file < 0)
    return false;
  void *shared = mmap(NULL, sizeof *samples, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  samples = shared == MAP_FAILED ? NULL : shared;
  return samples;
}

__attribute__((constructor)) static void start(void) {
  const char *path = getenv(SAMPLES_VARIABLE);
  const char *nanoseconds = getenv("MILESTONE_SAMPLE_PERIOD");
  const char *lines = getenv("MILESTONE_SAMPLE_IMAGES");
  if (!path || !nanoseconds || !lines)
    return;
  int savedErrno = errno;
  period = atoll(nanoseconds);
  readImages(lines);
  if (mapsAnImage() && pthread_key_create(&threadEnd, stopTimer) == 0 && mapSamples(path)) {
    struct sigaction action = {.sa_sigaction = onTick, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(TICK, &action, NULL);
    pthread_atfork(NULL, NULL, startTimer);
    startTimer();
  }
  errno = savedErrno;
}

// Declares `next`, the definition that this library's own hides.
#define FIND_NEXT(name)                                                                            \
  static __typeof__(name) *_Atomic found;                                                          \
  if (!found)                                                                                      \
    found = (__typeof__(name) *)dlsym(RTLD_NEXT, #name);                                           \
  __typeof__(name) *next = found

struct Start {
  void *(*routine)(void *);
  void *argument;
};

static void *runSampled(void *boxed) {
  struct Start start = *(struct Start *)boxed;
  free(boxed);
  startTimer();
  return start.routine(start.argument);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*routine)(void *),
                   void *argument) {
  FIND_NEXT(pthread_create);
  struct Start *start = samples ? malloc(sizeof *start) : NULL;
  if (!start)
    return next(thread, attributes, routine, argument);
  *start = (struct Start){routine, argument};
  int error = next(thread, attributes, runSampled, start);
  if (error)
    free(start);
  return error;
}

static void holdTicks(int how) {
  if (!self.timed)
    return;
  sigset_t tick;
  sigemptyset(&tick);
  sigaddset(&tick, TICK);
  pthread_sigmask(how, &tick, NULL);
}

// SA_RESTART does not restart these calls, so a tick would cut them short.
#define UNDISTURBED(type, name, parameters, ...)                                                   \
  type name parameters {                                                                           \
    FIND_NEXT(name);                                                                               \
    holdTicks(SIG_BLOCK);                                                                          \
    type result = next(__VA_ARGS__);                                                               \
    holdTicks(SIG_UNBLOCK);                                                                        \
    return result;                                                                                 \
  }

UNDISTURBED(unsigned, sleep, (unsigned seconds), seconds)
UNDISTURBED(int, usleep, (useconds_t time), time)
UNDISTURBED(int, pause, (void), )
UNDISTURBED(int, nanosleep, (const struct timespec *time, struct timespec *left), time, left)
UNDISTURBED(int, clock_nanosleep,
            (clockid_t clock, int flags, const struct timespec *time, struct timespec *left), clock,
            flags, time, left)
UNDISTURBED(int, poll, (struct pollfd * files, nfds_t count, int limit), files, count, limit)
UNDISTURBED(int, select, (int count, fd_set *in, fd_set *out, fd_set *other, struct timeval *limit),
            count, in, out, other, limit)
UNDISTURBED(int, epoll_wait, (int file, struct epoll_event *events, int most, int limit), file,
            events, most, limit)
UNDISTURBED(int, sem_timedwait, (sem_t * semaphore, const struct timespec *limit), semaphore, limit)

// Runs one shell command for lab.run.Shell: milestone-launch LIMIT_NANOSECONDS COMMAND [SAMPLER]
//
// It times the command without the JVM's cost of spawning, and ends every process of the command
// when the command ends, when the limit passes, or when standard input closes, as it does however
// the JVM dies. Standard output carries frames: a tag, a 32-bit big-endian length, and the bytes.
#include "samples.h"
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { OUTPUT = 'o', ERRORS = 'e', SAMPLES = 's', PULSE = 'p', END = 'x' };
enum { PIPE_BYTES = 1 << 20, PULSE_NANOSECONDS = 500000000 };

static int64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static void sendFrame(int tag, const char *bytes, size_t count) {
  uint32_t length = htonl(count);
  putchar(tag);
  fwrite(&length, sizeof length, 1, stdout);
  fwrite(bytes, 1, count, stdout);
}

// False once the pipe has nothing more to give.
static bool relay(int tag, int pipe) {
  static char bytes[PIPE_BYTES];
  ssize_t count = read(pipe, bytes, sizeof bytes);
  if (count > 0)
    sendFrame(tag, bytes, count);
  return count > 0;
}

static pid_t parentOf(pid_t process) {
  char text[512];
  snprintf(text, sizeof text, "/proc/%d/stat", process);
  int file = open(text, O_RDONLY);
  if (file < 0)
    return 0;
  ssize_t count = read(file, text, sizeof text - 1);
  close(file);
  text[count > 0 ? count : 0] = 0;
  // The line reads "PID (NAME) STATE PARENT", and a name may hold anything.
  const char *afterName = strrchr(text, ')');
  return afterName && strlen(afterName) > 4 ? atoi(afterName + 4) : 0;
}

static int killChildren(void) {
  int killed = 0;
  DIR *processes = opendir("/proc");
  if (!processes)
    return 0;
  for (struct dirent *entry; (entry = readdir(processes));) {
    pid_t process = atoi(entry->d_name);
    if (process > 0 && parentOf(process) == getpid() && kill(process, SIGKILL) == 0)
      killed++;
  }
  closedir(processes);
  return killed;
}

// Orphans come to a subreaper, so this reaches those too that left the command's group.
static void endAll(pid_t group) {
  for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
    if (ended > 0)
      continue;
    if (group)
      kill(-group, SIGKILL);
    group = 0;
    // What runs as another user cannot be killed, and must not be waited for.
    if (killChildren() == 0)
      return;
    waitpid(-1, NULL, 0);
  }
}

static void become(const char *command, int output, int errors) {
  setsid();
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  execl("/bin/sh", "sh", "-c", command, NULL);
  perror("/bin/sh");
  _exit(127);
}

static int watchSignals(void) {
  static const int watched[] = {SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM};
  sigset_t set;
  sigemptyset(&set);
  for (size_t i = 0; i < sizeof watched / sizeof *watched; i++)
    sigaddset(&set, watched[i]);
  signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &set, NULL);
  return signalfd(-1, &set, SFD_CLOEXEC);
}

// The status as a shell gives it, or -1 while the command runs.
static int statusOf(pid_t command) {
  int status;
  for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
    if (ended == command)
      return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return -1;
}

// Relays output until the command ends. The status is -1 if it has to be stopped.
static int follow(pid_t command, int signals, int output, int errors, int64_t deadline) {
  struct pollfd events[] = {
      {signals, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}, {output, POLLIN, 0}, {errors, POLLIN, 0}};
  int64_t pulse = now() + PULSE_NANOSECONDS;
  for (int64_t time; (time = now()) < deadline;) {
    if (time >= pulse) {
      sendFrame(PULSE, "", 0);
      fflush(stdout);
      pulse = time + PULSE_NANOSECONDS;
    }
    struct timespec wait = {0, (pulse < deadline ? pulse : deadline) - time};
    if (ppoll(events, 4, &wait, NULL) <= 0)
      continue;
    if (events[1].revents)
      return -1;
    if (events[0].revents) {
      struct signalfd_siginfo signal;
      if (read(signals, &signal, sizeof signal) > 0 && signal.ssi_signo != SIGCHLD)
        return -1;
      int status = statusOf(command);
      if (status >= 0)
        return status;
    }
    if (events[2].revents && !relay(OUTPUT, output))
      events[2].fd = -1;
    if (events[3].revents && !relay(ERRORS, errors))
      events[3].fd = -1;
  }
  return -1;
}

static int64_t cpuOfChildren(void) {
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * INT64_C(1000000000) +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * INT64_C(1000);
}

// A large pipe, so that a program seldom waits for its reader.
static bool openPipe(int ends[2]) {
  if (pipe2(ends, O_CLOEXEC) != 0)
    return false;
  fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES);
  return fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
}

// The samples live in memory, so that no kill leaves a file. The library is named through /proc
// because LD_PRELOAD cannot hold a path with a space.
static const struct Samples *preload(const char *sampler) {
  int library = open(sampler, O_RDONLY | O_CLOEXEC);
  int memory = memfd_create("samples", MFD_CLOEXEC);
  if (library < 0 || memory < 0 || ftruncate(memory, sizeof(struct Samples)) != 0)
    return NULL;
  void *shared = mmap(NULL, sizeof(struct Samples), PROT_READ, MAP_SHARED, memory, 0);
  const char *others = getenv("LD_PRELOAD");
  char *libraries;
  if (shared == MAP_FAILED ||
      asprintf(&libraries, "%s /proc/%d/fd/%d", others ? others : "", getpid(), library) < 0)
    return NULL;
  setenv("LD_PRELOAD", libraries, 1);
  free(libraries);
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), memory);
  setenv(SAMPLES_VARIABLE, path, 1);
  return shared;
}

static void sendSamples(const struct Samples *samples) {
  uint64_t count = samples->count < MOST_SAMPLES ? samples->count : MOST_SAMPLES;
  sendFrame(SAMPLES, (const char *)samples->taken, count * sizeof *samples->taken);
}

int main(int argc, char **argv) {
  if (argc != 3 && argc != 4) {
    fputs("usage: milestone-launch LIMIT_NANOSECONDS COMMAND [SAMPLER]\n", stderr);
    return 2;
  }
  // Frames are held back, so that the JVM sleeps through an ordinary run.
  static char held[4 * PIPE_BYTES];
  setvbuf(stdout, held, _IOFBF, sizeof held);
  // A signal to the JVM's whole group must leave this process to clear up.
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  int signals = watchSignals();
  int output[2];
  int errors[2];
  if (signals < 0 || !openPipe(output) || !openPipe(errors)) {
    perror("milestone-launch");
    return 1;
  }
  const struct Samples *samples = argc == 4 ? preload(argv[3]) : NULL;

  int64_t start = now();
  pid_t command = fork();
  if (command < 0) {
    perror("milestone-launch");
    return 1;
  }
  if (command == 0)
    become(argv[2], output[1], errors[1]);
  close(output[1]);
  close(errors[1]);
  int status = follow(command, signals, output[0], errors[0], start + atoll(argv[1]));
  int64_t wall = now() - start;

  endAll(command);
  relay(OUTPUT, output[0]);
  relay(ERRORS, errors[0]);
  if (samples)
    sendSamples(samples);
  char end[80];
  int length = snprintf(end, sizeof end, "%d %lld %lld", status, (long long)wall,
                        (long long)cpuOfChildren());
  sendFrame(END, end, length);
  return 0;
}

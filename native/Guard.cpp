#include "native/Guard.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <malloc.h>
#include <mutex>
#include <pthread.h>
#include <ucontext.h>
#include <unistd.h>
#include <vector>

using namespace std::chrono;

namespace milestone::guard {

struct Worker {
  std::function<void()> Work;
  pthread_t Thread;
  sigjmp_buf Escape;
  char Fault[256] = "";
  std::atomic<bool> Working{false};
  nanoseconds CpuTime{};
  std::vector<char> SignalStack;
};

namespace {

constexpr int FaultSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
constexpr size_t StackBytes = 8 << 20;
constexpr size_t SignalStackBytes = 64 << 10;
constexpr milliseconds Tick{20};
// Counted in ticks, not by the clock, so that a suspended build is not taken for a stuck one.
constexpr int TicksWhenStuck = 1500;

// The initial-exec model keeps a signal handler's first access from allocating.
__attribute__((tls_model("initial-exec"))) thread_local Worker *Current = nullptr;
__attribute__((tls_model("initial-exec"))) thread_local bool IsHostThread = false;

struct sigaction HostActions[NSIG];
std::atomic<JvmHandler *> JvmFaults{nullptr};
/// The code of the system's libraries, where a thread may hold a lock that others need.
std::vector<std::pair<uintptr_t, uintptr_t>> SystemCode;
/// Where glibc keeps its last words, which it leaves for a corrupt heap or stack.
void *const *LibcAbortMessage = nullptr;

int timeoutSignal() { return SIGRTMIN + 7; }

nanoseconds timeOf(clockid_t Clock) {
  timespec Time{};
  clock_gettime(Clock, &Time);
  return seconds(Time.tv_sec) + nanoseconds(Time.tv_nsec);
}

[[noreturn]] void escape(const char *Fault, const char *Detail) {
  Current->Working = false;
  std::snprintf(Current->Fault, sizeof Current->Fault, "%s%s", Fault, Detail);
  siglongjmp(Current->Escape, 1);
}

void onFault(int Signal, siginfo_t *Info, void *Context) {
  if (Current) {
    if (!Current->Working || (LibcAbortMessage && *LibcAbortMessage))
      giveUp("a candidate corrupted the compiler's memory");
    escape("crashed with SIG", sigabbrev_np(Signal));
  }
  JvmHandler *Jvm =
      IsHostThread || Signal == SIGABRT || Signal == SIGTRAP ? nullptr : JvmFaults.load();
  if (Jvm && Jvm(Signal, Info, Context, /*AbortIfUnknown=*/0))
    return;
  const struct sigaction &Owner = HostActions[Signal];
  if (Owner.sa_handler == SIG_DFL || Owner.sa_handler == SIG_IGN) {
    signal(Signal, SIG_DFL);
    raise(Signal);
  } else if (Owner.sa_flags & SA_SIGINFO) {
    Owner.sa_sigaction(Signal, Info, Context);
  } else {
    Owner.sa_handler(Signal);
  }
}

void onTimeout(int, siginfo_t *, void *Context) {
  const mcontext_t &Machine = static_cast<ucontext_t *>(Context)->uc_mcontext;
  auto Counter = static_cast<uintptr_t>(Machine.gregs[REG_RIP]);
  for (auto [Start, End] : SystemCode)
    if (Start <= Counter && Counter < End)
      return;
  if (Current && Current->Working)
    escape("ran out of time", "");
}

int noteSystemCode(dl_phdr_info *Library, size_t, void *) {
  for (const char *Name : {"/libc.so", "/libstdc++.so", "/libgcc_s.so", "/ld-linux"})
    for (int I = 0; std::strstr(Library->dlpi_name, Name) && I < Library->dlpi_phnum; ++I)
      if (const ElfW(Phdr) &Segment = Library->dlpi_phdr[I]; Segment.p_flags & PF_X)
        SystemCode.emplace_back(Library->dlpi_addr + Segment.p_vaddr,
                                Library->dlpi_addr + Segment.p_vaddr + Segment.p_memsz);
  return 0;
}

// LLVM cannot hand back clang's handler once it is replaced, so this one also stands in for it.
void onFatalError(void *, const char *Reason, bool WantsCrashReport) {
  if (Current)
    escape("hit a fatal LLVM error: ", Reason);
  llvm::errs() << "fatal error: error in backend: " << Reason << "\n";
  llvm::sys::RunInterruptHandlers();
  llvm::sys::Process::Exit(WantsCrashReport ? 70 : 1);
}

void onOutOfMemory(void *, const char *, bool) { giveUp("ran out of memory trying a candidate"); }

void *work(void *Argument) {
  auto &W = *static_cast<Worker *>(Argument);
  stack_t SignalStack{W.SignalStack.data(), 0, W.SignalStack.size()};
  sigaltstack(&SignalStack, nullptr);
  Current = &W;
  if (sigsetjmp(W.Escape, 1) == 0) {
    W.Working = true;
    W.Work();
    W.Working = false;
  } else {
    // Locks and walks every arena. A ruined heap then faults or blocks here, under the watchdog.
    (void)mallinfo2();
  }
  Current = nullptr;
  W.CpuTime = timeOf(CLOCK_THREAD_CPUTIME_ID);
  return nullptr;
}

pthread_t start(void *(*Function)(void *), void *Argument) {
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, StackBytes);
  pthread_t Thread;
  if (pthread_create(&Thread, &Attributes, Function, Argument) != 0)
    giveUp("cannot start a thread, for lack of memory or of processes");
  pthread_attr_destroy(&Attributes);
  return Thread;
}

bool endsWithinTick(pthread_t Thread) {
  nanoseconds Deadline = timeOf(CLOCK_MONOTONIC) + Tick;
  timespec Until{duration_cast<seconds>(Deadline).count(), (Deadline % seconds(1)).count()};
  return pthread_clockjoin_np(Thread, nullptr, CLOCK_MONOTONIC, &Until) == 0;
}

void takeOverSignals() {
  for (int Signal = 1; Signal < SIGRTMIN; ++Signal)
    sigaction(Signal, nullptr, &HostActions[Signal]);
  dl_iterate_phdr(noteSystemCode, nullptr);
  LibcAbortMessage = static_cast<void **>(dlvsym(RTLD_DEFAULT, "__abort_msg", "GLIBC_PRIVATE"));

  struct sigaction Action = {};
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER;
  Action.sa_sigaction = onFault;
  for (int Signal : FaultSignals)
    sigaction(Signal, &Action, nullptr);
  Action.sa_sigaction = onTimeout;
  sigaction(timeoutSignal(), &Action, nullptr);
}

} // namespace

void shareSignals(JvmHandler *Handler, llvm::function_ref<void()> StartJvm) {
  JvmFaults = Handler;
  StartJvm();
  // The JVM would ignore these two, and a closed pipe or a full disk must still end the compile.
  for (int Signal : {SIGPIPE, SIGXFSZ})
    sigaction(Signal, &HostActions[Signal], nullptr);
}

Scope::Scope(bool HostIsClang) : HostIsClang(HostIsClang) {
  static std::once_flag Taken;
  std::call_once(Taken, takeOverSignals);
  IsHostThread = true;
  llvm::remove_fatal_error_handler();
  llvm::install_fatal_error_handler(onFatalError);
  llvm::install_bad_alloc_error_handler(onOutOfMemory);
}

Scope::~Scope() {
  llvm::remove_bad_alloc_error_handler();
  if (!HostIsClang)
    llvm::remove_fatal_error_handler();
}

Task::Task(std::function<void()> Work) : W(std::make_unique<Worker>()) {
  W->Work = std::move(Work);
  W->SignalStack.resize(SignalStackBytes);
  W->Thread = start(work, W.get());
}

Task::~Task() = default;

Outcome Task::wait(nanoseconds CpuLimit) {
  pthread_t Thread = W->Thread;
  clockid_t Clock = CLOCK_THREAD_CPUTIME_ID;
  pthread_getcpuclockid(Thread, &Clock);
  nanoseconds Before{};
  for (int StuckTicks = 0; !endsWithinTick(Thread);) {
    nanoseconds Used = timeOf(Clock);
    bool Late = Used > CpuLimit;
    StuckTicks = Late || Used == Before ? StuckTicks + 1 : 0;
    Before = Used;
    if (StuckTicks > TicksWhenStuck)
      giveUp("a candidate is stuck where it cannot be stopped, probably on a corrupt heap");
    if (Late)
      pthread_kill(Thread, timeoutSignal());
  }
  return {W->Fault, W->CpuTime};
}

void onNewThread(llvm::function_ref<void()> Work) {
  auto Call = [](void *Argument) -> void * {
    (*static_cast<llvm::function_ref<void()> *>(Argument))();
    return nullptr;
  };
  pthread_join(start(Call, &Work), nullptr);
}

void giveUp(const char *Cause) {
  for (const char *Part : {"error: milestone: ", Cause, "; compile this file without the plugin\n"})
    if (write(STDERR_FILENO, Part, std::strlen(Part)) < 0)
      break;
  // Removes the half-written output; LLVM makes this safe to call from a signal handler.
  llvm::sys::RunInterruptHandlers();
  _exit(1);
}

} // namespace milestone::guard

// Runs LLVM on a candidate so that the compile outlives a crash, a fatal error or a hang.
// LLVM's CrashRecoveryContext cannot be used: it and the JVM each claim the same signals.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>
#include <csignal>
#include <functional>
#include <memory>
#include <string>

namespace milestone::guard {

/// Calls StartJvm, and from then on offers the JVM's handler the faults of threads that are neither
/// the host's nor a candidate's. The JVM must be told to install no handler of its own.
using JvmHandler = int(int Signal, siginfo_t *, void *Context, int AbortIfUnknown);
void shareSignals(JvmHandler *Handler, llvm::function_ref<void()> StartJvm);

/// Marks a stretch in which the calling thread, one of the host's, waits for candidates. The first
/// takes over the fault signals.
class Scope {
public:
  explicit Scope(bool HostIsClang);
  ~Scope();
  Scope(const Scope &) = delete;
  Scope &operator=(const Scope &) = delete;

private:
  bool HostIsClang;
};

struct Outcome {
  /// What went wrong; empty if nothing did. After a fault, leak whatever the work touched.
  std::string Fault;
  std::chrono::nanoseconds CpuTime;
};

struct Worker;

/// Work under way on a thread of its own. It must not call Java, and must be waited for, once.
class Task {
public:
  explicit Task(std::function<void()> Work);
  ~Task();
  Outcome wait(std::chrono::nanoseconds CpuLimit);

private:
  std::unique_ptr<Worker> W;
};

/// Runs Work on a new thread with as much stack as the compiler's own, and waits for it.
void onNewThread(llvm::function_ref<void()> Work);

/// Ends the compile when the process cannot go on. Allocates nothing.
[[noreturn]] void giveUp(const char *Cause);

} // namespace milestone::guard

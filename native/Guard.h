// Runs LLVM on a candidate so that the compile outlives a crash, a fatal error or a hang.
// LLVM's CrashRecoveryContext cannot be used: it and the JVM each claim the same signals.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>
#include <string>

namespace milestone::guard {

/// Calls StartJvm, which takes over the fault signals, and then shares those signals out among
/// the host's threads, the JVM's and the candidates'.
void installAround(llvm::function_ref<void()> StartJvm);

/// Marks a stretch in which the calling thread, one of the host's, waits for candidates.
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

/// Runs Work on a thread of its own. Work must not call Java.
Outcome run(llvm::function_ref<void()> Work, std::chrono::nanoseconds CpuLimit);

/// Runs Work on a new thread with as much stack as the compiler's own, and waits for it.
void onNewThread(llvm::function_ref<void()> Work);

/// Ends the compile when the process cannot go on. Allocates nothing.
[[noreturn]] void giveUp(const char *Cause);

} // namespace milestone::guard

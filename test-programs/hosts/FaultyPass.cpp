// A pass plugin that really fails, in the way that $FAULT names, on the $FAULT_RUN-th module that
// it sees away from the main thread: 1 is Milestone's trial of stock, 2 its first candidate.
// With FAULT_RUN=0 it fails on the main thread, in the real compile.
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/PassPlugin.h"

#include <cstdlib>
#include <unistd.h>

using namespace llvm;

namespace {

int overflowStack(volatile char *Above) {
  volatile char Frame[1024] = {*Above};
  return *Above == 1 ? 0 : overflowStack(Frame) + Frame[1];
}

void fail(StringRef Fault, Module &M) {
  static void *volatile Block;
  volatile char Zero = 0;
  if (Fault == "segfault")
    *static_cast<volatile int *>(Block) = 1;
  if (Fault == "abort")
    std::abort();
  if (Fault == "trap")
    __builtin_trap();
  if (Fault == "stack-overflow")
    overflowStack(&Zero);
  if (Fault == "fatal-error")
    report_fatal_error("the faulty pass gives up");
  while (Fault == "endless-loop")
    Zero = static_cast<char>(M.getInstructionCount());
  while (Fault == "deadlock")
    pause();
  if (Fault == "double-free") {
    Block = std::malloc(64);
    std::free(Block);
    std::free(Block);
  }
  if (Fault == "no-memory")
    Block = new char[size_t{1} << 60];
  // Such an object would be the smallest of all, were it let through.
  if (Fault == "invalid-ir")
    for (Function &F : M)
      if (!F.isDeclaration()) {
        F.deleteBody();
        BasicBlock::Create(M.getContext(), "", &F);
      }
}

struct FaultyPass : PassInfoMixin<FaultyPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    static int Trials = 0;
    if ((gettid() == getpid() ? 0 : ++Trials) == std::atoi(std::getenv("FAULT_RUN")))
      fail(std::getenv("FAULT"), M);
    return PreservedAnalyses::all();
  }
};

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "faulty", "1", [](PassBuilder &Builder) {
            Builder.registerOptimizerLastEPCallback(
                [](ModulePassManager &Passes, OptimizationLevel) { Passes.addPass(FaultyPass()); });
          }};
}

// Built with -fno-access-control.
#include "native/LlvmInternals.h"

#include "llvm/Analysis/InlineAdvisor.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace milestone::internals {

TargetMachine *targetMachine(const PassBuilder &Builder) { return Builder.TM; }

uint64_t largeDataThreshold(const TargetMachine &Machine) { return Machine.LargeDataThreshold; }

const std::optional<PGOOptions> &profileOptions(const PassBuilder &Builder) {
  return Builder.PGOOpt;
}

PassBuilder copyBuilder(const PassBuilder &Builder, TargetMachine &Machine,
                        PassInstrumentationCallbacks &Callbacks) {
  PassBuilder Copy = Builder;
  Copy.TM = &Machine;
  Copy.PIC = &Callbacks;
  return Copy;
}

const TargetLibraryInfoImpl &libraryBaseline(const TargetLibraryInfo &Info) { return *Info.Impl; }

void copyNameCounter(const Module &From, Module &To) {
  To.getValueSymbolTable().LastUnique = From.getValueSymbolTable().LastUnique;
}

InlineParams *inlineParams(Module &M, ModuleAnalysisManager &Analyses) {
  auto *Result = Analyses.getCachedResult<InlineAdvisorAnalysis>(M);
  auto *Advisor = Result ? dynamic_cast<DefaultInlineAdvisor *>(Result->getAdvisor()) : nullptr;
  return Advisor ? &Advisor->Params : nullptr;
}

} // namespace milestone::internals

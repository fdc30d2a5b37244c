// Built with -fno-access-control.
#include "native/LlvmInternals.h"

#include "llvm/Analysis/BlockFrequencyInfoImpl.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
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

std::unique_ptr<InlineAdvisor> &advisor(InlineAdvisorAnalysis::Result &Result) {
  return Result.Advisor;
}

InlineParams &inlineParams(DefaultInlineAdvisor &Advisor) { return Advisor.Params; }

void setFrequency(MachineBlockFrequencyInfo &Info, const MachineBasicBlock &Block,
                  BlockFrequency Frequency) {
  Info.MBFI->setBlockFreq(&Block, Frequency);
}

} // namespace milestone::internals

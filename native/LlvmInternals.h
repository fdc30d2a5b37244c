// Everything that reads private members of LLVM's classes, and so depends most on its version.
#pragma once

#include "llvm/Analysis/InlineAdvisor.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/Passes/PassBuilder.h"

namespace milestone::internals {

llvm::TargetMachine *targetMachine(const llvm::PassBuilder &Builder);

uint64_t largeDataThreshold(const llvm::TargetMachine &Machine);

const std::optional<llvm::PGOOptions> &profileOptions(const llvm::PassBuilder &Builder);

/// A builder with the same tuning and extension points that shares no mutable state.
llvm::PassBuilder copyBuilder(const llvm::PassBuilder &Builder, llvm::TargetMachine &Machine,
                              llvm::PassInstrumentationCallbacks &Callbacks);

/// The library facts that the compile's flags set, before any function's attributes.
const llvm::TargetLibraryInfoImpl &libraryBaseline(const llvm::TargetLibraryInfo &Info);

/// Makes a copy give new globals the names that the original would, such as "str.8".
void copyNameCounter(const llvm::Module &From, llvm::Module &To);

std::unique_ptr<llvm::InlineAdvisor> &advisor(llvm::InlineAdvisorAnalysis::Result &Result);

llvm::InlineParams &inlineParams(llvm::DefaultInlineAdvisor &Advisor);

void setFrequency(llvm::MachineBlockFrequencyInfo &Info, const llvm::MachineBasicBlock &Block,
                  llvm::BlockFrequency Frequency);

} // namespace milestone::internals

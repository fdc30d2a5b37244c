// Finds the loop that a step names, and transforms it as a pragma would.
#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"

namespace milestone {

/// A function's loops in the order of their headers. A step's site counts in this list, from 1.
llvm::SmallVector<llvm::Loop *> loopsInOrder(llvm::Function &F, const llvm::LoopInfo &Loops);

/// Whether the user asked for a transformation of any of the loops.
bool hasLoopPragma(const llvm::LoopInfo &Loops);

/// Whether a floating-point result could depend on which instructions stock's later passes choose,
/// so that the function's loops must stay as they are.
bool roundingDependsOnShape(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);

/// Attaches a hint, such as llvm.loop.unroll.count, to the loop at Site, or for 0 to each innermost
/// one. If there is a transformation, runs it and takes the hint away again. Does nothing to a
/// function with a loop pragma, or where the hint could change a floating-point result.
void hintLoops(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses, int Site,
               const std::string &Hint, int Value, llvm::function_ref<void()> Transform);

/// Rotates a loop as -O2 would. Stock's pass copies no header in a function marked for minimum
/// size.
struct RotateLoopPass : llvm::PassInfoMixin<RotateLoopPass> {
  static llvm::PreservedAnalyses run(llvm::Loop &L, llvm::LoopAnalysisManager &,
                                     llvm::LoopStandardAnalysisResults &Results,
                                     llvm::LPMUpdater &);
};

} // namespace milestone

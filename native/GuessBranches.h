// Guesses which way branches go, from more signs than LLVM reads.
#pragma once

#include "llvm/IR/PassManager.h"

namespace milestone {

/// Stock takes most branches for a coin toss, and every loop for one of 32 iterations. This gives
/// branches that have no weights some by heuristics, after Ball and Larus, and combines them as Wu
/// and Larus do. They steer the layout and the register allocator.
struct GuessBranchesPass : llvm::PassInfoMixin<GuessBranchesPass> {
  static llvm::PreservedAnalyses run(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);
};

} // namespace milestone

// Withdraws Polly's claim that a loop is parallel where the vectoriser would make too much of it.
#pragma once

#include "llvm/IR/PassManager.h"

namespace milestone {

/// The vectoriser gathers accesses such as a[2 * i] and a[2 * i + 1] into one. In a parallel loop
/// it looks for no dependence that this would reverse, though one iteration may still have some.
struct ReviewParallelLoopsPass : llvm::PassInfoMixin<ReviewParallelLoopsPass> {
  static llvm::PreservedAnalyses run(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);
};

} // namespace milestone

// Gives each innermost loop a copy for when its accesses do not overlap.
#pragma once

#include "llvm/IR/PassManager.h"

namespace milestone {

/// Checks the ranges of a loop's accesses on entry. In the copy that runs when they lie apart,
/// invariant loads move out, accumulators stay in registers and overwritten stores go.
///
/// What a check shows holds for one run of the loop only. LLVM's loop-versioning leaves it behind
/// as metadata, which later passes take for true across runs; this pass uses it and removes it.
struct VersionLoopsPass : llvm::PassInfoMixin<VersionLoopsPass> {
  static llvm::PreservedAnalyses run(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);
};

} // namespace milestone

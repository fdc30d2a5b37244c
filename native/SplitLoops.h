// Splits an innermost loop where a condition on its counter turns.
#pragma once

#include "llvm/IR/PassManager.h"

namespace milestone {

/// A condition such as `i >= k` turns at most once. The loop runs up to there, and a copy takes
/// over its values and runs the rest. Neither has the branch, so the copy may then be vectorised.
struct SplitLoopsPass : llvm::PassInfoMixin<SplitLoopsPass> {
  static llvm::PreservedAnalyses run(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);
};

} // namespace milestone

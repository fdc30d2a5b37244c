// Loop fission. LLVM's pass only takes loops that a pragma marks, or all under a global option.
#pragma once

#include "llvm/IR/PassManager.h"

namespace milestone {

/// Marks the innermost loops, runs loop-distribute, and takes the marks off again. A function
/// with a pragma of the user's on distribution is left to the stock pass.
struct DistributeLoopsPass : llvm::PassInfoMixin<DistributeLoopsPass> {
  llvm::PreservedAnalyses run(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);
};

} // namespace milestone

// Keeps one of each set of identical functions.
//
// LLVM 19's mergefunc is not used, because it gives wrong programs: see docs/safety.md. This pass
// makes no thunk and changes no function that anything outside the module can name. It only drops
// functions that the module is free to drop, and points their uses at code that it vouches for.
#pragma once

#include "llvm/IR/PassManager.h"

namespace milestone {

struct MergeTwinsPass : llvm::PassInfoMixin<MergeTwinsPass> {
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &Analyses);
};

} // namespace milestone

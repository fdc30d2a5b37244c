// Decides a run of tests of one byte by looking the byte up in a table.
#pragma once

#include "llvm/IR/PassManager.h"

namespace milestone {

/// A scanner's loop asks whether its byte is `<`, `&` or a line end, and stock answers with a tree
/// of branches. Spaces take another path through it than letters, so it is mispredicted even while
/// the answer stays "no". One lookup, before the tests, sends all ordinary bytes on their way.
struct ClassifyBytesPass : llvm::PassInfoMixin<ClassifyBytesPass> {
  static llvm::PreservedAnalyses run(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);
};

} // namespace milestone

// Lets the C library do the work of a loop that only looks for a byte.
#pragma once

#include "llvm/IR/PassManager.h"

namespace milestone {

/// `while (i < n && text[i] != c) i++` takes a cycle for each byte and ends in a mispredicted
/// branch. memchr, or strlen if nothing else bounds a search for 0, finds the loop's last
/// iteration, and the loop starts there. Both stop at the first match, so no other byte is needed.
struct SearchBytesPass : llvm::PassInfoMixin<SearchBytesPass> {
  static llvm::PreservedAnalyses run(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);
};

} // namespace milestone

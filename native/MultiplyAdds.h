// LLVM rounds a multiply-add differently when it folds constants than the target does at run time.
#pragma once

#include "llvm/Analysis/LoopInfo.h"

namespace milestone {

/// Whether unrolling or peeling could let LLVM fold one of the loops' multiply-adds inexactly, so
/// that its result depends on which iterations are peeled. i * 0.3 + x is such.
bool mayFoldMultiplyAdds(const llvm::Function &F, const llvm::LoopInfo &Loops);

/// LLVM folds a multiply-add of constants with one rounding, even for a target that takes two. So
/// this writes the two out, before unrolling can make the operands constant.
void splitUnfusedMultiplyAdds(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);

} // namespace milestone

// What the passes that copy innermost loops share.
#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

namespace milestone {

/// Visits the loops that are there at the start, each in simplified and LCSSA form. Change says
/// whether it changed the function, and need keep no analysis up to date.
void forInnermostLoops(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses,
                       llvm::function_ref<bool(llvm::Loop &)> Change);

/// Whether the loop has one way out, and no call that has an effect.
bool canCopy(const llvm::Loop &L);

/// Copies the loop with its empty preheader, which Before leads to. The copy leaves by the same
/// exit, and the caller must branch to it.
void copyLoop(llvm::Loop &L, llvm::BasicBlock *Before, llvm::ValueToValueMapTy &Copies,
              llvm::LoopInfo &Loops, llvm::DominatorTree &Dominators);

} // namespace milestone

#include "native/LoopCopies.h"

#include "native/LoopSteering.h"

#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LCSSA.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"

using namespace llvm;

namespace milestone {

void forInnermostLoops(Function &F, FunctionAnalysisManager &Analyses,
                       function_ref<bool(Loop &)> Change) {
  constexpr size_t MostLoops = 64;
  FunctionPassManager Canonical;
  Canonical.addPass(LoopSimplifyPass());
  Canonical.addPass(LCSSAPass());
  Canonical.run(F, Analyses);
  SmallVector<BasicBlock *> Headers;
  for (Loop *L : loopsInOrder(F, Analyses.getResult<LoopAnalysis>(F)))
    if (L->isInnermost() && Headers.size() < MostLoops)
      Headers.push_back(L->getHeader());
  for (BasicBlock *Header : Headers) {
    Loop *L = Analyses.getResult<LoopAnalysis>(F).getLoopFor(Header);
    if (!L || !L->isInnermost() || !Change(*L))
      continue;
    Analyses.invalidate(F, PreservedAnalyses::none());
    Canonical.run(F, Analyses);
  }
}

bool canCopy(const Loop &L) {
  auto HasEffect = [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && (Call->mayHaveSideEffects() || Call->isConvergent());
  };
  return L.isLoopSimplifyForm() && L.getExitingBlock() && L.getExitBlock() && L.isSafeToClone() &&
         none_of(L.blocks(), [&](const BasicBlock *Block) { return any_of(*Block, HasEffect); });
}

void copyLoop(Loop &L, BasicBlock *Before, ValueToValueMapTy &Copies, LoopInfo &Loops,
              DominatorTree &Dominators) {
  BasicBlock *Exiting = L.getExitingBlock();
  SmallVector<BasicBlock *> Blocks;
  cloneLoopWithPreheader(L.getLoopPreheader(), Before, &L, Copies, ".copy", &Loops, &Dominators,
                         Blocks);
  remapInstructionsInBlocks(Blocks, Copies);
  for (PHINode &Result : L.getExitBlock()->phis()) {
    Value *Original = Result.getIncomingValueForBlock(Exiting);
    Value *Copy = Copies.lookup(Original);
    Result.addIncoming(Copy ? Copy : Original, cast<BasicBlock>(Copies[Exiting]));
  }
}

} // namespace milestone

#include "native/SplitLoops.h"

#include "native/LoopCopies.h"
#include "native/LoopSteering.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace milestone {
namespace {

/// A branch whose condition keeps its final value once it has it.
struct Turn {
  BranchInst *Branch;
  ICmpInst::Predicate Test;
  const SCEV *Counter;
  const SCEV *Bound;
  bool Final;
};

/// Only a branch that every iteration reaches will do, since its test moves to the header.
std::optional<Turn> findTurn(const Loop &L, ScalarEvolution &Evolution,
                             const DominatorTree &Dominators, const SCEVExpander &Expander) {
  for (BasicBlock *Block : L.blocks()) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    auto *Test =
        Branch && Branch->isConditional() ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
    if (!Test || !Test->getOperand(0)->getType()->isIntegerTy() || Block == L.getLoopLatch() ||
        !Dominators.dominates(Block, L.getLoopLatch()))
      continue;
    for (unsigned Side : {0, 1}) {
      const auto *Counter = dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(Test->getOperand(Side)));
      const SCEV *Bound = Evolution.getSCEV(Test->getOperand(1 - Side));
      ICmpInst::Predicate Kind = Side == 0 ? Test->getPredicate() : Test->getSwappedPredicate();
      if (!Counter || Counter->getLoop() != &L || !Counter->isAffine() ||
          !Evolution.isLoopInvariant(Bound, &L) || !Expander.isSafeToExpand(Counter) ||
          !Expander.isSafeToExpandAt(Bound, L.getLoopPreheader()->getTerminator()))
        continue;
      if (auto Trend = Evolution.getMonotonicPredicateType(Counter, Kind))
        return Turn{Branch, Kind, Counter, Bound,
                    *Trend == ScalarEvolution::MonotonicallyIncreasing};
    }
  }
  return std::nullopt;
}

bool split(Loop &L, Function &F, FunctionAnalysisManager &Analyses) {
  BasicBlock *Header = L.getHeader();
  BasicBlock *Latch = L.getLoopLatch();
  if (!canCopy(L) || L.getExitingBlock() != Latch)
    return false;
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  SCEVExpander Expander(Evolution, F.getDataLayout(), "split");
  Expander.disableCanonicalMode();
  std::optional<Turn> T = findTurn(L, Evolution, Dominators, Expander);
  if (!T)
    return false;
  Type *Number = T->Counter->getType();
  Value *Bound = Expander.expandCodeFor(T->Bound, Number, L.getLoopPreheader()->getTerminator());
  Instruction *Body = &*Header->getFirstInsertionPt();
  Value *Counter = Expander.expandCodeFor(T->Counter, Number, Body);
  Expander.clear();

  BasicBlock *Before = L.getLoopPreheader();
  BasicBlock *Preheader = SplitBlock(Before, Before->getTerminator(), &Dominators, &Loops);
  ValueToValueMapTy Copies;
  copyLoop(L, Before, Copies, Loops, Dominators);
  auto *Rest = cast<BasicBlock>(Copies[Preheader]);
  for (PHINode &Phi : Header->phis())
    cast<PHINode>(Copies[&Phi])->setIncomingValueForBlock(Rest, &Phi);
  cast<BranchInst>(Copies[T->Branch])->setCondition(ConstantInt::getBool(F.getContext(), T->Final));
  T->Branch->setCondition(ConstantInt::getBool(F.getContext(), !T->Final));

  BasicBlock *Early = Header->splitBasicBlock(Body);
  Header->getTerminator()->eraseFromParent();
  IRBuilder<> Build(Header);
  Value *Holds = Build.CreateICmp(T->Test, Counter, Bound);
  Build.CreateCondBr(Holds, T->Final ? Rest : Early, T->Final ? Early : Rest);
  return true;
}

} // namespace

PreservedAnalyses SplitLoopsPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (hasLoopPragma(Analyses.getResult<LoopAnalysis>(F)) || roundingDependsOnShape(F, Analyses))
    return PreservedAnalyses::all();
  forInnermostLoops(F, Analyses, [&](Loop &L) { return split(L, F, Analyses); });
  return PreservedAnalyses::none();
}

} // namespace milestone

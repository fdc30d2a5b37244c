#include "native/ParallelClaims.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace milestone {
namespace {

bool mayBeGathered(Instruction *Access, const Loop &L, ScalarEvolution &Evolution) {
  constexpr uint64_t WidestGroup = 8;
  const SCEV *Address = Evolution.getSCEV(getLoadStorePointerOperand(Access));
  if (Evolution.isLoopInvariant(Address, &L))
    return false;
  const auto *Moving = dyn_cast<SCEVAddRecExpr>(Address);
  if (!Moving)
    return true;
  const auto *Stride = dyn_cast<SCEVConstant>(Moving->getStepRecurrence(Evolution));
  uint64_t Size = Access->getDataLayout().getTypeAllocSize(getLoadStoreType(Access));
  return Stride && Stride->getAPInt().abs().ugt(Size) &&
         Stride->getAPInt().abs().ule(WidestGroup * Size);
}

/// A gathered load moves up and a gathered store down, so only what follows a store is at risk.
bool gatheringCouldReorder(const Loop &L, ScalarEvolution &Evolution, AAResults &Aliases) {
  SmallVector<Instruction *> Accesses;
  SmallPtrSet<Instruction *, 16> Gathered;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (isa<LoadInst, StoreInst>(I)) {
        Accesses.push_back(&I);
        if (mayBeGathered(&I, L, Evolution))
          Gathered.insert(&I);
      }
  return any_of(Accesses, [&](Instruction *Store) {
    return isa<StoreInst>(Store) && any_of(Accesses, [&](Instruction *Other) {
             return (Gathered.contains(Store) || Gathered.contains(Other)) &&
                    (Store->getParent() != Other->getParent() || Store->comesBefore(Other)) &&
                    !Aliases.isNoAlias(MemoryLocation::get(Store), MemoryLocation::get(Other));
           });
  });
}

} // namespace

PreservedAnalyses ReviewParallelLoopsPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    // An outer loop goes unreviewed, and could become innermost once the others are unrolled.
    if (findOptionMDForLoop(L, "llvm.loop.parallel_accesses") &&
        (!L->isInnermost() ||
         gatheringCouldReorder(*L, Analyses.getResult<ScalarEvolutionAnalysis>(F),
                               Analyses.getResult<AAManager>(F))))
      L->setLoopID(makePostTransformationMetadata(F.getContext(), L->getLoopID(),
                                                  {"llvm.loop.parallel_accesses"}, {}));
  }
  return PreservedAnalyses::none();
}

} // namespace milestone

#include "native/Expectation.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"

using namespace llvm;

namespace milestone {

Expectation::Expectation(Function &F, FunctionAnalysisManager &Analyses) {
  const auto &Frequencies = Analyses.getResult<BlockFrequencyAnalysis>(F);
  const auto &Odds = Analyses.getResult<BranchProbabilityAnalysis>(F);
  double Entry = Frequencies.getEntryFreq().getFrequency();
  for (const BasicBlock &Block : F)
    Counts[&Block] = Frequencies.getBlockFreq(&Block).getFrequency() / Entry;
  for (const Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    double Entries = 0;
    for (const BasicBlock *From : predecessors(L->getHeader()))
      if (!L->contains(From))
        Entries += count(*From) * Odds.getEdgeProbability(From, L->getHeader()).getNumerator() /
                   BranchProbability::getDenominator();
    Trips[L->getHeader()] = Entries > 0 ? count(*L->getHeader()) / Entries : 1;
  }
}

} // namespace milestone

#include "native/features/SiteFeatures.h"

#include "native/features/InlineCosts.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace milestone::features {

constexpr unsigned LargestCaller = 10'000;
constexpr unsigned LargestSharedCallee = 1'000;
constexpr unsigned MostUses = 1'000;

bool SiteFeatures::survey(Function &Caller) {
  if (Surveyed == &Caller)
    return true;
  if (TooLarge.contains(Caller.getName()))
    return false;
  CallerInstructions = Caller.getInstructionCount();
  if (CallerInstructions > LargestCaller) {
    TooLarge.insert(Caller.getName());
    return false;
  }
  // The inliner leaves the cached analyses stale until it is done with the caller.
  DominatorTree Dominators(Caller);
  LoopInfo Loops(Dominators);
  LoopDepths.clear();
  for (const BasicBlock &Block : Caller)
    LoopDepths[&Block] = Loops.getLoopDepth(&Block);
  Surveyed = &Caller;
  return true;
}

std::vector<double> SiteFeatures::of(CallBase &Call, bool StockInlines) {
  Function &Caller = *Call.getCaller();
  Function &Callee = *Call.getCalledFunction();
  if (&Caller == &Callee || !survey(Caller))
    return {};
  unsigned Instructions = 0;
  unsigned Calls = 0;
  for (const Instruction &I : instructions(Callee)) {
    Instructions += !I.isDebugOrPseudoInst();
    Calls += isa<CallBase>(I) && !isa<IntrinsicInst>(I);
    if (Instructions > LargestSharedCallee && !Callee.hasOneUse())
      return {};
  }
  auto Assumptions = [&](Function &F) -> AssumptionCache & {
    return Analyses.getResult<AssumptionAnalysis>(F);
  };
  auto &Target = Analyses.getResult<TargetIRAnalysis>(Callee);
  std::optional<int> Cost = getInliningCostEstimate(Call, Target, Assumptions);
  std::optional<InlineCostFeatures> Costs = getInliningCostFeatures(Call, Target, Assumptions);
  if (!Cost || !Costs)
    return {};

  std::vector<double> Values;
  auto Add = [&](auto... Each) { (Values.push_back(static_cast<double>(Each)), ...); };
  Add(StockInlines, *Cost, LoopDepths.lookup(Call.getParent()), Call.arg_size(), !Call.use_empty(),
      isa_and_nonnull<ReturnInst>(Call.getNextNonDebugInstruction()), isa<InvokeInst>(Call));
  Add(CallerInstructions, LoopDepths.size(), Instructions, Callee.size(), Calls,
      Callee.hasNUsesOrMore(MostUses) ? MostUses : Callee.getNumUses(), Callee.hasLocalLinkage(),
      Callee.isDiscardableIfUnused());
  for (const auto &Column : InlineCostColumns)
    Add((*Costs)[static_cast<size_t>(Column.second)]);
  return Values;
}

} // namespace milestone::features

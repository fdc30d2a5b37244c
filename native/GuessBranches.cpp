#include "native/GuessBranches.h"

#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"

#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace milestone {
namespace {

/// What a sign multiplies the odds of its edge by. Doubles multiply alike on every machine.
using Odds = double;
constexpr Odds Even = 1, Likely = 2.5, Doubtful = 0.65, Unlikely = 0.4, Rare = 0.08, Never = 1e-5;

Odds ofEquality(Value *A, Value *B) {
  if (A->getType()->isPointerTy())
    return isa<ConstantPointerNull>(B) && !isa<CallBase>(A) ? Doubtful : Unlikely;
  if (A->getType()->isIntegerTy(8) && !isa<Constant>(B))
    return Even;
  if (!match(B, m_Zero()))
    return Unlikely;
  // Most flags are off.
  if (match(A, m_And(m_Value(), m_Power2())))
    return Likely;
  return isa<LoadInst, CallBase>(A) ? Even : Doubtful;
}

/// Values are mostly positive, small, and within their limits.
Odds ofOrder(ICmpInst::Predicate Test, Value *A, Value *B) {
  bool Above = ICmpInst::isGT(Test) || ICmpInst::isGE(Test);
  const APInt *Limit;
  if (!match(B, m_APInt(Limit))) {
    bool LimitIsLoaded = isa<LoadInst>(A) != isa<LoadInst>(B) && Above == isa<LoadInst>(B);
    return (Above ? Doubtful : Even) * (LimitIsLoaded ? Unlikely : Even);
  }
  if (!Above)
    return ICmpInst::isSigned(Test) && Limit->abs().ule(1) ? Unlikely : Even;
  // An offset makes it the test for a range.
  if (Limit->sle(1) || match(A, m_Add(m_Value(), m_Constant())))
    return Even;
  return Limit->uge(127) ? Rare : Doubtful;
}

/// The odds that the condition has this outcome.
Odds ofOutcome(Value *Condition, bool Outcome, bool IsPart = false) {
  Value *A, *B;
  bool IsAnd = match(Condition, m_LogicalAnd(m_Value(A), m_Value(B)));
  if (!IsPart && (IsAnd || match(Condition, m_LogicalOr(m_Value(A), m_Value(B)))))
    return (IsAnd == Outcome ? Doubtful : Even) *
           std::sqrt(ofOutcome(A, Outcome, true) * ofOutcome(B, Outcome, true));
  ICmpInst::Predicate Test;
  if (!match(Condition, m_ICmp(Test, m_Value(A), m_Value(B))))
    return Even;
  Test = Outcome ? Test : ICmpInst::getInversePredicate(Test);
  if (Test == ICmpInst::ICMP_NE)
    return Even;
  return Test == ICmpInst::ICMP_EQ ? ofEquality(A, B) : ofOrder(Test, A, B);
}

/// A string literal is mostly a message about an error.
Odds ofWork(BasicBlock &Block) {
  Odds Least = Even;
  auto IsLiteral = [](Value *V) {
    auto *Global = dyn_cast<GlobalVariable>(V);
    return Global && Global->isConstant() && Global->hasPrivateLinkage();
  };
  for (Instruction &I : Block) {
    auto *Call = isa<IntrinsicInst>(I) ? nullptr : dyn_cast<CallBase>(&I);
    if (Call)
      Least = std::min(Least, Call->hasFnAttr(Attribute::Cold) ? Rare : 0.8);
    if ((Call || isa<StoreInst>(I)) && any_of(I.operands(), IsLiteral))
      Least = std::min(Least, Unlikely);
  }
  return Least;
}

/// An early return is the exception, and more so that of 0, null or a negative code.
Odds ofReturn(BasicBlock *From, BasicBlock *To) {
  for (int Hops = 0; Hops < 3 && To->getSingleSuccessor(); ++Hops)
    From = std::exchange(To, To->getSingleSuccessor());
  auto *Return = dyn_cast<ReturnInst>(To->getTerminator());
  if (!Return)
    return Even;
  Value *Result = Return->getReturnValue();
  if (!Result)
    return Doubtful;
  Result = Result->DoPHITranslation(To, From);
  bool Fails = match(Result, m_Zero()) ||
               (match(Result, m_Negative()) && !Result->getType()->isIntegerTy(1));
  return Fails ? Unlikely : Doubtful;
}

class Guesser {
public:
  Guesser(Function &F, FunctionAnalysisManager &Analyses)
      : Loops(Analyses.getResult<LoopAnalysis>(F)),
        Before(Analyses.getResult<DominatorTreeAnalysis>(F)),
        After(Analyses.getResult<PostDominatorTreeAnalysis>(F)),
        Stock(Analyses.getResult<BranchProbabilityAnalysis>(F)) {
    Before.updateDFSNumbers();
    for (Loop *L : Loops.getLoopsInPreorder()) {
      SmallVector<BasicBlock *> Exiting;
      L->getExitingBlocks(Exiting);
      Exits[L] = Exiting.size();
    }
  }

  Odds ofEdge(Instruction &End, unsigned Way) const {
    BasicBlock *From = End.getParent(), *To = End.getSuccessor(Way);
    if (Stock.getEdgeProbability(From, Way) < BranchProbability(1, 20000))
      return Never;
    Odds Guess = Even;
    if (auto *Branch = dyn_cast<BranchInst>(&End))
      Guess = ofOutcome(Branch->getCondition(), Way == 0);
    else if (Way == 0)
      Guess = End.getOperand(0)->getType()->isIntegerTy(8) ? Likely * Likely : Likely;

    const Loop *L = Loops.getLoopFor(From);
    bool Leaves = L && !L->contains(To);
    // The more ways lead out of a loop, the less each is taken.
    if (Leaves)
      Guess *= Doubtful / std::sqrt(Exits.lookup(L));
    else
      Guess *= ofRegion(From, To);
    return Guess * (After.dominates(To, From) ? Even : ofWork(*To)) * ofReturn(From, To);
  }

  /// From odds of 4 to 1 that both halves of a condition are needed, x86 gives each its own branch.
  /// That would tell which half failed, where the source may be written to hide it.
  void keepWhole(Instruction &End, MutableArrayRef<Odds> Ways) const {
    auto *Branch = dyn_cast<BranchInst>(&End);
    if (!Branch || !match(Branch->getCondition(), m_LogicalOp()))
      return;
    unsigned Both = match(Branch->getCondition(), m_LogicalOr());
    if (!Stock.isEdgeHot(End.getParent(), End.getSuccessor(Both)))
      Ways[Both] = std::min(Ways[Both], 3.9 * Ways[1 - Both]);
  }

  bool reaches(BasicBlock &Block) const { return Before.isReachableFromEntry(&Block); }

private:
  /// The side with more blocks of its own does the real work.
  Odds ofRegion(BasicBlock *From, BasicBlock *To) const {
    if (To->getUniquePredecessor() != From || After.dominates(To, From))
      return Even;
    const DomTreeNode *Node = Before.getNode(To);
    unsigned Blocks = (Node->getDFSNumOut() - Node->getDFSNumIn() + 1) / 2;
    return 1 + Log2_32(Blocks) / 8.0;
  }

  const LoopInfo &Loops;
  const DominatorTree &Before;
  const PostDominatorTree &After;
  const BranchProbabilityInfo &Stock;
  DenseMap<const Loop *, unsigned> Exits;
};

} // namespace

PreservedAnalyses GuessBranchesPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (F.hasProfileData())
    return PreservedAnalyses::all();
  Guesser Guess(F, Analyses);
  for (BasicBlock &Block : F) {
    Instruction *End = Block.getTerminator();
    if (!isa<BranchInst, SwitchInst>(End) || End->getNumSuccessors() < 2 ||
        End->hasMetadata(LLVMContext::MD_prof) || End->hasMetadata(LLVMContext::MD_unpredictable) ||
        !Guess.reaches(Block))
      continue;
    SmallVector<Odds> Ways;
    for (unsigned Way = 0; Way < End->getNumSuccessors(); ++Way)
      Ways.push_back(Guess.ofEdge(*End, Way));
    Guess.keepWhole(*End, Ways);
    Odds Best = *max_element(Ways);
    SmallVector<uint32_t> Weights;
    for (Odds Way : Ways)
      Weights.push_back(1 + static_cast<uint32_t>(Way / Best / Never));
    End->setMetadata(LLVMContext::MD_prof, MDBuilder(F.getContext()).createBranchWeights(Weights));
  }
  return PreservedAnalyses::none();
}

} // namespace milestone

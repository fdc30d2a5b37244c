#include "native/VersionLoops.h"

#include "native/LoopCopies.h"
#include "native/LoopSteering.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Scalar/DeadStoreElimination.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace milestone {
namespace {

constexpr size_t MostChecks = 160;

/// Accesses that stay within so many bytes of each other share one range.
constexpr int64_t Neighbourhood = 256;

/// Accesses that move together, from Start + Low up to Start + High in the first iteration.
struct Stream {
  const SCEV *Start;
  const SCEV *Stride;
  int64_t Low = 0;
  int64_t High = 0;
  bool Writes = false;
  SmallVector<Instruction *> Accesses = {};
};

using Check = std::pair<size_t, size_t>;

class Versioning {
public:
  Versioning(Loop &L, Function &F, FunctionAnalysisManager &Analyses)
      : L(L), Layout(F.getDataLayout()), Evolution(Analyses.getResult<ScalarEvolutionAnalysis>(F)),
        Aliases(Analyses.getResult<AAManager>(F)), Loops(Analyses.getResult<LoopAnalysis>(F)),
        Dominators(Analyses.getResult<DominatorTreeAnalysis>(F)),
        Expander(Evolution, Layout, "version"), Address(Layout.getIntPtrType(F.getContext())) {}

  /// Whether it changed the function.
  bool run(MDNode *Domain) {
    if (!canCopy(L))
      return false;
    const SCEV *Repeats = Evolution.getBackedgeTakenCount(&L);
    if (isa<SCEVCouldNotCompute>(Repeats) || !canExpand(Repeats) ||
        Evolution.getTypeSizeInBits(Repeats->getType()) > Address->getBitWidth())
      return false;
    for (BasicBlock *Block : L.blocks())
      for (Instruction &I : *Block)
        if (isa<LoadInst, StoreInst>(I) && !I.isVolatile() && !I.isAtomic())
          addAccess(I);
    SmallVector<Check> Checks;
    for (size_t A = 0; A < Streams.size(); ++A)
      for (size_t B = 0; B < A; ++B)
        if (needsCheck(Streams[A], Streams[B]))
          Checks.emplace_back(A, B);
    if (Checks.empty() || Checks.size() > MostChecks)
      return false;
    keepOriginalUnless(lieApart(Checks, Evolution.getNoopOrZeroExtend(Repeats, Address)));
    markApart(Checks, Domain);
    return true;
  }

private:
  Instruction *entry() const { return L.getLoopPreheader()->getTerminator(); }
  bool canExpand(const SCEV *S) const { return Expander.isSafeToExpandAt(S, entry()); }

  /// An access whose range is unknown joins no stream, and so may still alias anything.
  void addAccess(Instruction &I) {
    const SCEV *Start = Evolution.getSCEV(getLoadStorePointerOperand(&I));
    const SCEV *Stride = Evolution.getZero(Address);
    if (const auto *Moving = dyn_cast<SCEVAddRecExpr>(Start);
        Moving && Moving->getLoop() == &L && Moving->isAffine()) {
      Start = Moving->getStart();
      Stride = Moving->getStepRecurrence(Evolution);
    }
    TypeSize Size = Layout.getTypeStoreSize(getLoadStoreType(&I));
    if (getLoadStoreAddressSpace(&I) != 0 || Size.isScalable() || Stride->getType() != Address ||
        !Evolution.isLoopInvariant(Start, &L) || !canExpand(Start) || !canExpand(Stride))
      return;
    int64_t Offset = 0;
    Stream *Near = find_if(Streams, [&](const Stream &S) {
      const auto *Gap = dyn_cast<SCEVConstant>(Evolution.getMinusSCEV(Start, S.Start));
      if (S.Stride != Stride || !Gap || Gap->getAPInt().abs().ugt(Neighbourhood))
        return false;
      Offset = Gap->getAPInt().getSExtValue();
      return true;
    });
    Stream &S = Near == Streams.end() ? Streams.emplace_back(Stream{Start, Stride}) : *Near;
    S.Low = std::min(S.Low, Offset);
    S.High = std::max(S.High, Offset + static_cast<int64_t>(Size.getFixedValue()));
    S.Writes |= isa<StoreInst>(I);
    S.Accesses.push_back(&I);
  }

  bool needsCheck(const Stream &A, const Stream &B) {
    if (!A.Writes && !B.Writes)
      return false;
    // Two columns of one array have ranges that overlap, so their check could only fail.
    auto IsColumn = [](const Stream &S) { return !isa<SCEVConstant>(S.Stride); };
    if ((IsColumn(A) || IsColumn(B)) &&
        Evolution.getPointerBase(A.Start) == Evolution.getPointerBase(B.Start))
      return false;
    auto Anywhere = [](const Instruction *I) {
      return MemoryLocation::getBeforeOrAfter(getLoadStorePointerOperand(I), I->getAAMetadata());
    };
    return !Aliases.isNoAlias(Anywhere(A.Accesses.front()), Anywhere(B.Accesses.front()));
  }

  Value *lieApart(ArrayRef<Check> Checks, const SCEV *Repeats) {
    IRBuilder<> Build(entry());
    // The address of an access that never happens may be poison.
    auto Number = [&](const SCEV *S) {
      Value *V = Expander.expandCodeFor(S, S->getType(), entry());
      return Build.CreateFreeze(Build.CreateBitOrPointerCast(V, Address));
    };
    auto Bytes = [&](int64_t Count) { return ConstantInt::getSigned(Address, Count); };
    Value *Apart = Build.getTrue();
    Value *Count = Number(Repeats);
    DenseMap<size_t, std::pair<Value *, Value *>> Ranges;
    auto RangeOf = [&](size_t Index) {
      if (auto Known = Ranges.find(Index); Known != Ranges.end())
        return Known->second;
      const Stream &S = Streams[Index];
      Value *Product =
          Build.CreateBinaryIntrinsic(Intrinsic::smul_with_overflow, Number(S.Stride), Count);
      Value *Span = Build.CreateExtractValue(Product, 0);
      Value *Start = Number(S.Start);
      auto Bound = [&](Intrinsic::ID Extreme, int64_t Offset) {
        Value *Reach = Build.CreateBinaryIntrinsic(Extreme, Span, Bytes(0));
        return Build.CreateAdd(Build.CreateAdd(Start, Bytes(Offset)), Reach);
      };
      Value *Low = Bound(Intrinsic::smin, S.Low);
      Value *High = Bound(Intrinsic::smax, S.High);
      Apart = Build.CreateAnd({Apart, Build.CreateNot(Build.CreateExtractValue(Product, 1)),
                               Build.CreateICmpULT(Low, High)});
      return Ranges[Index] = {Low, High};
    };
    Apart = Build.CreateIsNotNeg(Count);
    for (auto [A, B] : Checks) {
      auto [LowA, HighA] = RangeOf(A);
      auto [LowB, HighB] = RangeOf(B);
      Value *Below = Build.CreateICmpULE(HighA, LowB);
      Apart = Build.CreateAnd(Apart, Build.CreateOr(Below, Build.CreateICmpULE(HighB, LowA)));
    }
    return Apart;
  }

  void keepOriginalUnless(Value *Apart) {
    BasicBlock *Choice = L.getLoopPreheader();
    BasicBlock *Preheader = SplitBlock(Choice, entry(), &Dominators, &Loops);
    ValueToValueMapTy Copies;
    copyLoop(L, Choice, Copies, Loops, Dominators);
    ReplaceInstWithInst(Choice->getTerminator(),
                        BranchInst::Create(Preheader, cast<BasicBlock>(Copies[Preheader]), Apart));
  }

  void markApart(ArrayRef<Check> Checks, MDNode *Domain) {
    LLVMContext &Context = Domain->getContext();
    auto Append = [&](const Stream &S, unsigned Kind, Metadata *Scope) {
      for (Instruction *I : S.Accesses)
        I->setMetadata(Kind,
                       MDNode::concatenate(I->getMetadata(Kind), MDNode::get(Context, Scope)));
    };
    SmallVector<MDNode *> Scopes;
    for (const Stream &S : Streams)
      Append(S, LLVMContext::MD_alias_scope,
             Scopes.emplace_back(MDBuilder(Context).createAnonymousAliasScope(Domain)));
    for (auto [A, B] : Checks) {
      Append(Streams[A], LLVMContext::MD_noalias, Scopes[B]);
      Append(Streams[B], LLVMContext::MD_noalias, Scopes[A]);
    }
  }

  Loop &L;
  const DataLayout &Layout;
  ScalarEvolution &Evolution;
  AAResults &Aliases;
  LoopInfo &Loops;
  DominatorTree &Dominators;
  SCEVExpander Expander;
  IntegerType *Address;
  SmallVector<Stream, 8> Streams;
};

/// Jammed copies reach one element by different sums, which hides that they could share its load.
void shareAddresses(const Loop &L, ScalarEvolution &Evolution, const DominatorTree &Dominators) {
  DenseMap<const SCEV *, Instruction *> First;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      if (!isa<LoadInst, StoreInst>(I))
        continue;
      Use &Address = I.getOperandUse(isa<StoreInst>(I) ? 1 : 0);
      Instruction *Earlier = First.try_emplace(Evolution.getSCEV(Address), &I).first->second;
      if (Dominators.dominates(Earlier, &I))
        Address.set(getLoadStorePointerOperand(Earlier));
    }
}

void removeScopes(Function &F, const MDNode *Domain) {
  for (Instruction &I : instructions(F))
    for (unsigned Kind : {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias}) {
      MDNode *List = I.getMetadata(Kind);
      if (!List)
        continue;
      SmallVector<Metadata *> Kept;
      copy_if(List->operands(), std::back_inserter(Kept),
              [&](const MDOperand &Scope) { return cast<MDNode>(Scope)->getOperand(1) != Domain; });
      I.setMetadata(Kind, Kept.empty() ? nullptr : MDNode::get(F.getContext(), Kept));
    }
}

} // namespace

PreservedAnalyses VersionLoopsPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  if (hasLoopPragma(Analyses.getResult<LoopAnalysis>(F)) || roundingDependsOnShape(F, Analyses))
    return PreservedAnalyses::all();
  MDNode *Domain = MDBuilder(F.getContext()).createAnonymousAliasScopeDomain();
  forInnermostLoops(F, Analyses, [&](Loop &L) {
    shareAddresses(L, Analyses.getResult<ScalarEvolutionAnalysis>(F),
                   Analyses.getResult<DominatorTreeAnalysis>(F));
    return Versioning(L, F, Analyses).run(Domain);
  });
  // Each of these needs its fact on every path, and between two runs of a loop one path leads
  // through the unmarked copy. So none can carry a fact from one run to the next, as GVN could.
  FunctionPassManager Users;
  Users.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
  Users.addPass(DSEPass());
  Users.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()), /*UseMemorySSA=*/true));
  Users.run(F, Analyses);
  removeScopes(F, Domain);
  return PreservedAnalyses::none();
}

} // namespace milestone

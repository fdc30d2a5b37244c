#include "native/SearchBytes.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace milestone {
namespace {

/// Up to this many bytes, a call costs as much as the loop.
constexpr unsigned ShortSearch = 16;

/// Each change has the whole function's counters analysed anew.
constexpr unsigned MostSearches = 16;

struct Search {
  const SCEV *Start = nullptr;
  ConstantInt *Wanted = nullptr;
  /// How many iterations go round unless they find the byte; null if there is no end to them.
  const SCEV *Bound = nullptr;
};

const SCEVAddRecExpr *counterOf(Value *V, const Loop &L, ScalarEvolution &SE) {
  const auto *Counter =
      SE.isSCEVable(V->getType()) ? dyn_cast<SCEVAddRecExpr>(SE.getSCEV(V)) : nullptr;
  return Counter && Counter->getLoop() == &L && isa<SCEVConstant>(Counter->getStepRecurrence(SE))
             ? Counter
             : nullptr;
}

/// Whether iterations can be left out: they change nothing, and hand on nothing but counters.
bool onlyCounts(const Loop &L, ScalarEvolution &SE) {
  return all_of(L.getHeader()->phis(), [&](PHINode &Phi) { return counterOf(&Phi, L, SE); }) &&
         all_of(L.blocks(), [](BasicBlock *Block) {
           return none_of(*Block, [](Instruction &I) { return I.mayHaveSideEffects(); });
         });
}

/// Takes note of an exit that is taken when the next byte is a given one.
bool findsByte(BasicBlock &Exiting, const Loop &L, ScalarEvolution &SE, Search &Found) {
  using namespace PatternMatch;
  ICmpInst::Predicate Test;
  Value *Byte;
  BasicBlock *IfTrue, *IfFalse;
  if (!match(Exiting.getTerminator(),
             m_Br(m_ICmp(Test, m_Value(Byte), m_ConstantInt(Found.Wanted)), IfTrue, IfFalse)) ||
      Test != (L.contains(IfTrue) ? ICmpInst::ICMP_NE : ICmpInst::ICMP_EQ))
    return false;
  auto *Load = dyn_cast<LoadInst>(Byte);
  if (!Load || !Load->getType()->isIntegerTy(8) || Load->getPointerAddressSpace() != 0)
    return false;
  const SCEVAddRecExpr *Address = counterOf(Load->getPointerOperand(), L, SE);
  if (!Address || !Address->getStepRecurrence(SE)->isOne())
    return false;
  Found.Start = Address->getStart();
  return true;
}

std::optional<Search> searchIn(const Loop &L, ScalarEvolution &SE, const DominatorTree &Tree) {
  if (!L.isInnermost() || !L.isLoopSimplifyForm() || !onlyCounts(L, SE))
    return std::nullopt;
  Search Found;
  SmallVector<BasicBlock *> Exiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *Block : Exiting) {
    if (!Tree.dominates(Block, L.getLoopLatch()))
      return std::nullopt;
    const SCEV *Count = SE.getExitCount(&L, Block);
    if (!isa<SCEVCouldNotCompute>(Count) && !Found.Bound)
      Found.Bound = Count;
    else if (Found.Start || !findsByte(*Block, L, SE, Found))
      return std::nullopt;
  }
  bool Pays = Found.Start && (Found.Bound ? SE.getUnsignedRangeMax(Found.Bound).ugt(ShortSearch)
                                          : Found.Wanted->isZero());
  return Pays ? std::optional(Found) : std::nullopt;
}

bool skipAhead(Loop &L, const Search &Found, ScalarEvolution &SE, const TargetLibraryInfo &Libc) {
  BasicBlock *Entry = L.getLoopPreheader();
  Instruction *Before = Entry->getTerminator();
  Module *M = Entry->getModule();
  const DataLayout &Layout = M->getDataLayout();
  SCEVExpander Expander(SE, Layout, "search");
  IRBuilder<> Builder(Before);
  IntegerType *Size = Builder.getIntNTy(Libc.getSizeTSize(*M));
  if (!isLibFuncEmittable(M, &Libc, Found.Bound ? LibFunc_memchr : LibFunc_strlen) ||
      !Expander.isSafeToExpandAt(Found.Start, Before) ||
      (Found.Bound && (!Expander.isSafeToExpandAt(Found.Bound, Before) ||
                       SE.getTypeSizeInBits(Found.Bound->getType()) > Size->getBitWidth())))
    return false;

  Value *Start = Expander.expandCodeFor(Found.Start, nullptr, Before);
  Value *Skipped;
  if (Found.Bound) {
    // A bound that the loop would never have compared with may be undefined.
    Value *Bound = Builder.CreateFreeze(
        Expander.expandCodeFor(SE.getNoopOrZeroExtend(Found.Bound, Size), Size, Before));
    Value *Wanted = Builder.getIntN(Libc.getIntSize(), Found.Wanted->getZExtValue());
    Value *Match = emitMemChr(Start, Wanted, Bound, Builder, Layout, &Libc);
    Value *Distance =
        Builder.CreateSub(Builder.CreatePtrToInt(Match, Size), Builder.CreatePtrToInt(Start, Size));
    Skipped = Builder.CreateSelect(Builder.CreateIsNull(Match), Bound, Distance);
  } else {
    Skipped = emitStrLen(Start, Builder, Layout, &Libc);
  }
  SmallVector<std::pair<PHINode *, Value *>> Starts;
  for (PHINode &Phi : L.getHeader()->phis()) {
    ConstantInt *Step = cast<SCEVConstant>(counterOf(&Phi, L, SE)->getOperand(1))->getValue();
    Value *Way = Builder.CreateMul(Builder.CreateZExtOrTrunc(Skipped, Step->getType()), Step);
    Value *First = Phi.getIncomingValueForBlock(Entry);
    Starts.emplace_back(&Phi, Phi.getType()->isPointerTy() ? Builder.CreatePtrAdd(First, Way)
                                                           : Builder.CreateAdd(First, Way));
  }
  for (auto [Phi, First] : Starts)
    Phi->setIncomingValueForBlock(Entry, First);
  SE.forgetAllLoops();
  return true;
}

/// A compile is not told of -nostdlib, so only a call of the library shows that it is linked. A
/// file that defines part of it may be what the search would call. And a resolver, like start-up
/// code, runs before the library's own functions are resolved.
bool isClientOfLibrary(const Module &M, const TargetLibraryInfo &Libc) {
  LibFunc Which;
  auto IsLibrarys = [&](const GlobalAlias &Alias) {
    return Libc.getLibFunc(Alias.getName(), Which);
  };
  if (!M.ifunc_empty() || M.getNamedValue("_start") || any_of(M.aliases(), IsLibrarys))
    return false;
  bool Calls = false;
  for (const Function &F : M) {
    if (!Libc.getLibFunc(F, Which))
      continue;
    if (!F.isDeclarationForLinker())
      return false;
    // Even a freestanding program has these.
    Calls |= !is_contained(
        {LibFunc_memcpy, LibFunc_memmove, LibFunc_memset, LibFunc_memcmp, LibFunc_bcmp}, Which);
  }
  return Calls;
}

/// The library uses vector registers, which a handler may have promised to spare.
bool sparesRegisters(const Function &F) {
  SmallVector<StringRef> Features;
  F.getFnAttribute("target-features").getValueAsString().split(Features, ',');
  bool LacksVectors =
      is_contained(Features, "-sse") ||
      (Triple(F.getParent()->getTargetTriple()).isAArch64() && is_contained(Features, "-fp-armv8"));
  return LacksVectors || F.hasFnAttribute(Attribute::NoImplicitFloat) ||
         F.hasFnAttribute("interrupt") || F.hasFnAttribute("no_caller_saved_registers") ||
         F.getCallingConv() == CallingConv::X86_INTR;
}

bool mayCallLibrary(const Function &F, const TargetLibraryInfo &Libc) {
  // In such a personality's handlers, a call that does not name its handler is unreachable.
  bool HasFunclets =
      F.hasPersonalityFn() && isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn()));
  // Where null is an address, memchr's answer is ambiguous.
  return !HasFunclets && !F.nullPointerIsDefined() && !sparesRegisters(F) &&
         isClientOfLibrary(*F.getParent(), Libc);
}

} // namespace

PreservedAnalyses SearchBytesPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  // The C library's own search would call itself, and code in a section of its own may run where
  // the library cannot.
  if (F.hasOptSize() || F.hasSection() || F.getName().contains("memchr") ||
      F.getName().contains("strlen"))
    return PreservedAnalyses::all();
  auto &SE = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  auto &Tree = Analyses.getResult<DominatorTreeAnalysis>(F);
  auto &Libc = Analyses.getResult<TargetLibraryAnalysis>(F);
  unsigned Changed = 0;
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    std::optional<Search> Found = searchIn(*L, SE, Tree);
    if (!Found)
      continue;
    // The module is read only for a function that has a search.
    if (Changed == MostSearches || (Changed == 0 && !mayCallLibrary(F, Libc)))
      break;
    Changed += skipAhead(*L, *Found, SE, Libc);
  }
  return Changed > 0 ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

} // namespace milestone

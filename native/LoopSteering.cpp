#include "native/LoopSteering.h"

#include "native/MultiplyAdds.h"

#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/LoopRotationUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace milestone {
namespace {

/// The options that state a fact about a loop, and ask for nothing.
constexpr StringLiteral Progress = "llvm.loop.mustprogress";
constexpr StringLiteral Parallel = "llvm.loop.parallel_accesses";
constexpr StringLiteral Peeled = "llvm.loop.peeled.count";

/// A pass warns of each marked loop that it cannot transform, but the user marked none.
struct Silence final : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
};

/// Whether the loop carries an option besides these.
bool hasOptionBesides(const Loop *L, ArrayRef<StringRef> Harmless) {
  MDNode *Id = L->getLoopID();
  return Id && any_of(drop_begin(Id->operands()), [&](const MDOperand &Operand) {
           auto *Option = dyn_cast<MDTuple>(Operand);
           auto *Name = Option && Option->getNumOperands() > 0
                            ? dyn_cast_or_null<MDString>(Option->getOperand(0))
                            : nullptr;
           return Name && !is_contained(Harmless, Name->getString());
         });
}

/// Whether the value goes into its own next one, as a sum does and a delayed load does not.
bool feedsItself(const PHINode &Phi, const Loop &L) {
  SmallSetVector<const Instruction *, 16> Reached;
  Reached.insert(&Phi);
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    for (const User *Reader : Reached[Next]->users()) {
      if (Reader == &Phi)
        return true;
      if (L.contains(cast<Instruction>(Reader)))
        Reached.insert(cast<Instruction>(Reader));
    }
  return false;
}

/// A forced vectoriser reorders floating-point sums, and calls vector libraries that round in their
/// own way. The vector units of 32-bit Arm, NEON and MVE, flush denormals.
bool vectorisingCouldChangeResults(const Loop &L) {
  Triple Target(L.getHeader()->getModule()->getTargetTriple());
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      auto IsFloat = [](const Value *V) { return V->getType()->isFPOrFPVectorTy(); };
      const auto *Call = dyn_cast<CallBase>(&I);
      bool CallsLibrary = Call && Call->getIntrinsicID() != Intrinsic::fmuladd &&
                          Call->getIntrinsicID() != Intrinsic::fabs;
      const auto *Phi = dyn_cast<PHINode>(&I);
      if ((IsFloat(&I) || any_of(I.operand_values(), IsFloat)) &&
          (CallsLibrary || Target.isARM() || Target.isThumb() || (Phi && feedsItself(*Phi, L))))
        return true;
    }
  return false;
}

/// LLVM 19 holds a given width to the distance of a dependence, but not a given interleave count.
bool takesAnyWidth(Loop &L, LoopAccessInfoManager &Accesses) {
  const LoopAccessInfo &Info = Accesses.getInfo(L);
  return Info.canVectorizeMemory() && Info.getDepChecker().isSafeForAnyVectorWidth();
}

} // namespace

SmallVector<Loop *> loopsInOrder(Function &F, const LoopInfo &Loops) {
  SmallVector<Loop *> Ordered;
  for (BasicBlock &Block : F)
    if (Loops.isLoopHeader(&Block))
      Ordered.push_back(Loops.getLoopFor(&Block));
  return Ordered;
}

bool hasLoopPragma(const LoopInfo &Loops) {
  return any_of(Loops.getLoopsInPreorder(),
                [](const Loop *L) { return hasOptionBesides(L, {Progress, Parallel, Peeled}); });
}

bool roundingDependsOnShape(Function &F, FunctionAnalysisManager &Analyses) {
  Triple Target(F.getParent()->getTargetTriple());
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  // These vector units flush denormals, and the x87 rounds a value only when it is stored.
  bool HasOddUnit = ((Target.isARM() || Target.isThumb()) &&
                     (Features.contains("+neon") || Features.contains("+mve"))) ||
                    (Target.isX86() && !Target.isArch64Bit() && !Features.contains("+sse2"));
  if (mayFoldMultiplyAdds(F, Analyses.getResult<LoopAnalysis>(F)))
    return true;
  const TargetLibraryInfo &Library = Analyses.getResult<TargetLibraryAnalysis>(F);
  return any_of(instructions(F), [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    return (HasOddUnit && I.getType()->isFPOrFPVectorTy()) ||
           (Callee && Library.isFunctionVectorizable(Callee->getName()));
  });
}

void hintLoops(Function &F, FunctionAnalysisManager &Analyses, int Site, const std::string &Hint,
               int Value, function_ref<void()> Transform) {
  SmallVector<Loop *> Loops = loopsInOrder(F, Analyses.getResult<LoopAnalysis>(F));
  // The transformation would act on the user's loops too. These options only forbid one.
  if (any_of(Loops, [&](Loop *L) {
        return hasOptionBesides(L,
                                {Progress, Parallel, Peeled, "llvm.loop.isvectorized",
                                 "llvm.loop.unroll.disable", "llvm.loop.unroll.runtime.disable"});
      }))
    return;
  bool Interleaves = StringRef(Hint).starts_with("llvm.loop.interleave.");
  bool Vectorises = Interleaves || StringRef(Hint).starts_with("llvm.loop.vectorize.");
  bool Unrolls = Transform && StringRef(Hint).starts_with("llvm.loop.unroll.");
  if ((Unrolls && roundingDependsOnShape(F, Analyses)) ||
      (Vectorises && mayFoldMultiplyAdds(F, Analyses.getResult<LoopAnalysis>(F))))
    return;
  bool Hinted = false;
  for (auto [Index, L] : enumerate(Loops)) {
    bool IsNamed = Site == 0 ? L->isInnermost() : Site == static_cast<int>(Index) + 1;
    if (!IsNamed || hasOptionBesides(L, {Progress, Parallel, Peeled}) ||
        (Vectorises && vectorisingCouldChangeResults(*L)) ||
        (Interleaves && Value > 1 && !takesAnyWidth(*L, Analyses.getResult<LoopAccessAnalysis>(F))))
      continue;
    addStringMetadataToLoop(L, Hint.c_str(), Value);
    if (Vectorises)
      addStringMetadataToLoop(L, "llvm.loop.vectorize.enable", 1);
    Hinted = true;
  }
  if (!Hinted || !Transform)
    return;

  LLVMContext &Context = F.getContext();
  std::unique_ptr<DiagnosticHandler> Handler = Context.getDiagnosticHandler();
  Context.setDiagnosticHandler(std::make_unique<Silence>());
  Transform();
  // lld's handler prints every remark that reaches it, and the others filter in the same way.
  Context.setDiagnosticHandler(std::move(Handler), /*RespectFilters=*/true);

  // Every latch of a loop must keep one and the same identity.
  DenseMap<MDNode *, MDNode *> Cleaned;
  for (BasicBlock &Block : F) {
    Instruction *Branch = Block.getTerminator();
    MDNode *Id = Branch->getMetadata(LLVMContext::MD_loop);
    if (!Id)
      continue;
    MDNode *&Clean = Cleaned[Id];
    if (!Clean)
      Clean = makePostTransformationMetadata(Context, Id, {Hint, "llvm.loop.vectorize.enable"}, {});
    Branch->setMetadata(LLVMContext::MD_loop, Clean);
  }
}

PreservedAnalyses RotateLoopPass::run(Loop &L, LoopAnalysisManager &,
                                      LoopStandardAnalysisResults &Results, LPMUpdater &) {
  constexpr unsigned LargestHeader = 16;
  SimplifyQuery Query = getBestSimplifyQuery(Results, L.getHeader()->getDataLayout());
  bool Rotated =
      LoopRotation(&L, &Results.LI, &Results.TTI, &Results.AC, &Results.DT, &Results.SE, nullptr,
                   Query, /*RotationOnly=*/false, LargestHeader, /*IsUtilMode=*/false);
  return Rotated ? getLoopPassPreservedAnalyses() : PreservedAnalyses::all();
}

} // namespace milestone

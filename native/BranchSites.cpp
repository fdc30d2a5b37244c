#include "native/BranchSites.h"

#include "native/Wire.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Coroutines/CoroEarly.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/IPO/GlobalOpt.h"
#include "llvm/Transforms/IPO/InferFunctionAttrs.h"
#include "llvm/Transforms/IPO/Inliner.h"
#include "llvm/Transforms/IPO/SCCP.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/CallSiteSplitting.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/LowerExpectIntrinsic.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;

namespace milestone {

/// That of clang's own pre-inliner.
static constexpr int SmallCallee = 75;
/// A counted call looks through its targets one by one.
static constexpr size_t MostTargets = 256;

static FunctionPassManager cleanUp() {
  FunctionPassManager Passes;
  Passes.addPass(SROAPass(SROAOptions::ModifyCFG));
  Passes.addPass(EarlyCSEPass());
  Passes.addPass(SimplifyCFGPass(SimplifyCFGOptions().convertSwitchRangeToICmp(true)));
  Passes.addPass(InstCombinePass());
  return Passes;
}

// What clang runs before its own counters go in.
void prepareForCounts(Module &M, ModuleAnalysisManager &Analyses) {
  FunctionPassManager First;
  First.addPass(LowerExpectIntrinsicPass());
  First.addPass(SimplifyCFGPass());
  First.addPass(SROAPass(SROAOptions::ModifyCFG));
  First.addPass(EarlyCSEPass());
  First.addPass(CallSiteSplittingPass());
  FunctionPassManager Second;
  Second.addPass(InstCombinePass());
  Second.addPass(SimplifyCFGPass(SimplifyCFGOptions().convertSwitchRangeToICmp(true)));
  ModuleInlinerWrapperPass Inliner(getInlineParams(SmallCallee), /*MandatoryFirst=*/true,
                                   {ThinOrFullLTOPhase::None, InlinePass::EarlyInliner});
  Inliner.getPM().addPass(createCGSCCToFunctionPassAdaptor(cleanUp(), true));

  ModulePassManager Passes;
  Passes.addPass(InferFunctionAttrsPass());
  Passes.addPass(CoroEarlyPass());
  Passes.addPass(createModuleToFunctionPassAdaptor(std::move(First), true));
  Passes.addPass(IPSCCPPass(IPSCCPOptions(/*AllowFuncSpec=*/false)));
  Passes.addPass(GlobalOptPass());
  Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Second), true));
  Passes.addPass(std::move(Inliner));
  Passes.addPass(GlobalDCEPass());
  Passes.run(M, Analyses);
}

bool takesCounts(const Function &F) {
  return !F.isDeclaration() && F.hasName() && !F.hasOptNone() && !F.isPresplitCoroutine() &&
         !F.hasFnAttribute(Attribute::Naked) && !F.hasFnAttribute(Attribute::NoProfile) &&
         !F.callsFunctionThatReturnsTwice();
}

static unsigned waysOf(const Instruction &I) {
  if (const auto *Select = dyn_cast<SelectInst>(&I))
    return Select->getCondition()->getType()->isVectorTy() ? 0 : 2;
  return isa<BranchInst, SwitchInst, IndirectBrInst>(I) && I.getNumSuccessors() > 1
             ? I.getNumSuccessors()
             : 0;
}

BranchSites::BranchSites(Function &F) : F(F) {
  DenseMap<const BasicBlock *, size_t> Numbers;
  for (const BasicBlock &Block : F)
    Numbers.try_emplace(&Block, Numbers.size());
  WireWriter Outline;
  for (BasicBlock &Block : F) {
    for (Instruction &I : Block)
      if (unsigned Ways = waysOf(I)) {
        Choices.push_back({&I, std::exchange(Size, Size + Ways), Ways});
        Outline.number(I.getOpcode());
      }
    Outline.number(succ_size(&Block));
    for (const BasicBlock *Next : successors(&Block))
      Outline.number(Numbers[Next]);
  }
  Shape = static_cast<uint32_t>(xxh3_64bits(Outline.bytes()));
}

void BranchSites::forEachBlock(function_ref<void(BasicBlock &, size_t)> Visit) const {
  // From an edge up to the next choice. A call is taken to return.
  auto Follow = [&](BasicBlock *Block, size_t Counter) {
    SmallPtrSet<BasicBlock *, 8> Seen;
    while (Seen.insert(Block).second) {
      Visit(*Block, Counter);
      Instruction *End = Block->getTerminator();
      if (End->getNumSuccessors() == 0 || waysOf(*End) > 0)
        return;
      Block = End->getSuccessor(0);
    }
  };
  Follow(&F.getEntryBlock(), 0);
  for (const Choice &C : Choices)
    for (unsigned Way = 0; C.At->isTerminator() && Way < C.Ways; ++Way)
      Follow(C.At->getSuccessor(Way), C.First + Way);
}

Targets targetsIn(Module &M) {
  Targets Found;
  for (Function &F : M)
    if (F.hasName() && !F.isDeclarationForLinker() && F.hasAddressTaken() &&
        !F.hasFnAttribute(Attribute::ReturnsTwice) &&
        Found[F.getFunctionType()].size() < MostTargets)
      Found[F.getFunctionType()].push_back(&F);
  return Found;
}

IndirectCalls::IndirectCalls(const BranchSites &Branches, const Targets &Known) {
  WireWriter Outline;
  Outline.number(Branches.Shape);
  for (Instruction &I : instructions(Branches.F)) {
    auto *At = dyn_cast<CallBase>(&I);
    if (!At || !At->isIndirectCall() || At->isMustTailCall() || At->hasOperandBundles())
      continue;
    auto Found = Known.find(At->getFunctionType());
    if (Found == Known.end())
      continue;
    Calls.push_back({At, std::exchange(Size, Size + Found->second.size() + 1), Found->second});
    for (const Function *Callee : Found->second)
      Outline.text(Callee->getName());
  }
  Shape = static_cast<uint32_t>(xxh3_64bits(Outline.bytes()));
}

} // namespace milestone

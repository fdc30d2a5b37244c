#include "native/DistributeLoops.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/Transforms/Scalar/LoopDistribute.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace milestone {
namespace {

constexpr const char *Mark = "llvm.loop.distribute.enable";

/// The pass warns of each marked loop that it cannot split, but the user marked none.
struct Silence final : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
};

} // namespace

PreservedAnalyses DistributeLoopsPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  SmallVector<Loop *, 4> Loops = Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder();
  if (Loops.empty() || any_of(Loops, [](Loop *L) { return findOptionMDForLoop(L, Mark); }))
    return PreservedAnalyses::all();
  for (Loop *L : Loops)
    if (L->isInnermost())
      addStringMetadataToLoop(L, Mark, 1);

  LLVMContext &Context = F.getContext();
  std::unique_ptr<DiagnosticHandler> Handler = Context.getDiagnosticHandler();
  Context.setDiagnosticHandler(std::make_unique<Silence>());
  LoopDistributePass().run(F, Analyses);
  Context.setDiagnosticHandler(std::move(Handler));

  for (BasicBlock &Block : F) {
    Instruction *Branch = Block.getTerminator();
    if (MDNode *Id = Branch->getMetadata(LLVMContext::MD_loop))
      Branch->setMetadata(LLVMContext::MD_loop,
                          makePostTransformationMetadata(Context, Id, {Mark}, {}));
  }
  return PreservedAnalyses::none();
}

} // namespace milestone

#include "native/Replay.h"

#include "native/DistributeLoops.h"
#include "native/LlvmInternals.h"
#include "native/MergeTwins.h"

#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace milestone {

static thread_local Replay *Active = nullptr;

Replay::Replay(const Plan &P, PassBuilder &Builder, ModuleAnalysisManager &Analyses)
    : P(P), Builder(Builder), Analyses(Analyses), Armed(P.StockUntil.empty()) {
  Active = this;
}

Replay::~Replay() { Active = nullptr; }

bool Replay::isActive() { return Active; }

void Replay::abandon() { Active = nullptr; }

/// Sets an attribute ("name" or "name=value") or removes it.
static void editAttribute(Function &F, const Step &S) {
  if (F.isDeclaration() || F.hasOptNone() || F.hasFnAttribute(Attribute::Naked))
    return;
  auto [Name, Value] = StringRef(S.Text).split('=');
  // Some attributes that LLVM knows, such as no-jump-tables, are strings and have no kind.
  Attribute::AttrKind Kind = Attribute::getAttrKindFromName(Name);
  if (S.What == Verb::RemoveAttribute)
    Kind == Attribute::None ? F.removeFnAttr(Name) : F.removeFnAttr(Kind);
  else
    Kind == Attribute::None ? F.addFnAttr(Name, Value) : F.addFnAttr(Kind);
}

static void editAttribute(Module &M, const Step &S) {
  for (Function &F : M)
    editAttribute(F, S);
}

template <typename Unit>
PreservedAnalyses Replay::carryOut(const Recipe &Steps, Point Where, Unit &IR,
                                   AnalysisManager<Unit> &UnitAnalyses,
                                   StringMap<PassManager<Unit>> &Pipelines) {
  PreservedAnalyses Preserved = PreservedAnalyses::all();
  SaveAndRestore Inside(InSlot, true);
  for (const Step &S : Steps) {
    if (!Armed || S.Where != Where || S.What == Verb::Skip || S.What == Verb::InlineThreshold)
      continue;
    if (S.What != Verb::Run) {
      editAttribute(IR, S);
      // The cost model is cached per function, and depends on its attributes.
      UnitAnalyses.invalidate(IR, PreservedAnalyses::none());
      Preserved = PreservedAnalyses::none();
      continue;
    }
    auto [Pipeline, IsNew] = Pipelines.try_emplace(S.Text);
    if (IsNew)
      if (Error Invalid = Builder.parsePassPipeline(Pipeline->second, S.Text))
        report_fatal_error(std::move(Invalid), false);
    Preserved.intersect(Pipeline->second.run(IR, UnitAnalyses));
  }
  return Preserved;
}

struct Replay::FunctionSlot : PassInfoMixin<FunctionSlot> {
  Point Where;
  explicit FunctionSlot(Point Where) : Where(Where) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    if (!Active || F.hasOptNone())
      return PreservedAnalyses::all();
    return Active->carryOut(Active->P.recipeOf(F.getName()), Where, F, Analyses,
                            Active->FunctionPipelines);
  }
  static bool isRequired() { return true; }
};

struct Replay::ModuleSlot : PassInfoMixin<ModuleSlot> {
  Point Where;
  explicit ModuleSlot(Point Where) : Where(Where) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) {
    if (!Active)
      return PreservedAnalyses::all();
    Active->Stage = Where;
    Active->Visited = nullptr;
    return Active->carryOut(Active->P.moduleRecipe(), Where, M, Analyses, Active->ModulePipelines);
  }
  static bool isRequired() { return true; }
};

/// Lets the catalogue name one of our own passes in a pipeline.
template <typename Manager, typename Pass>
static void nameAs(PassBuilder &Builder, StringRef Ours) {
  Builder.registerPipelineParsingCallback(
      [Ours](StringRef Name, Manager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == Ours)
          Passes.addPass(Pass());
        return Name == Ours;
      });
}

void Replay::addSlots(PassBuilder &Builder) {
  auto ForModule = [](Point Where) {
    return [Where](ModulePassManager &Passes, OptimizationLevel) {
      Passes.addPass(ModuleSlot(Where));
      Passes.addPass(createModuleToFunctionPassAdaptor(FunctionSlot(Where)));
    };
  };
  auto ForFunction = [](Point Where) {
    return [Where](FunctionPassManager &Passes, OptimizationLevel) {
      Passes.addPass(FunctionSlot(Where));
    };
  };
  nameAs<FunctionPassManager, DistributeLoopsPass>(Builder, "milestone-distribute-loops");
  nameAs<ModulePassManager, MergeTwinsPass>(Builder, "milestone-merge-twins");
  Builder.registerPipelineStartEPCallback(ForModule(Point::Start));
  Builder.registerOptimizerEarlyEPCallback(ForModule(Point::Optimiser));
  Builder.registerVectorizerStartEPCallback(ForFunction(Point::Vectoriser));
  Builder.registerOptimizerLastEPCallback(ForModule(Point::Last));
}

void Replay::watch(PassInstrumentationCallbacks &Callbacks) {
  Callbacks.registerShouldRunOptionalPassCallback(
      [](StringRef Pass, const Any &Unit) { return !Active || Active->shouldRun(Pass, Unit); });
}

/// The function that a pass is about to work on: for a call graph's component, its first.
static Function *functionOf(const Any &Unit) {
  if (const auto *F = any_cast<const Function *>(&Unit))
    return const_cast<Function *>(*F);
  if (const auto *L = any_cast<const Loop *>(&Unit))
    return (*L)->getHeader()->getParent();
  if (const auto *Component = any_cast<const LazyCallGraph::SCC *>(&Unit))
    return &(*Component)->begin()->getFunction();
  return nullptr;
}

void Replay::setInlineThreshold(Function &Caller) {
  InlineParams *Params = internals::inlineParams(*Caller.getParent(), Analyses);
  if (!Params)
    return;
  if (!StockInlineParams)
    StockInlineParams = *Params;
  *Params = *StockInlineParams;
  for (const Recipe *Steps : {&P.moduleRecipe(), &P.recipeOf(Caller.getName())})
    for (const Step &S : *Steps)
      if (S.What == Verb::InlineThreshold) {
        Params->DefaultThreshold = S.Number;
        Params->OptSizeThreshold = Params->OptMinSizeThreshold = S.Number;
      }
}

bool Replay::shouldRun(StringRef Pass, const Any &Unit) {
  if (InSlot)
    return true;
  if (!Armed) {
    Armed = Pass == P.StockUntil;
    return true;
  }
  Function *F = functionOf(Unit);
  if (F && Pass == "InlinerPass") {
    Stage = Point::Inliner;
    Visited = nullptr;
    setInlineThreshold(*F);
  }
  if (std::exchange(Visited, F) != F)
    Runs.clear();
  const Recipe &Steps = F ? P.recipeOf(F->getName()) : P.moduleRecipe();
  int Run = 0;
  for (const Step &S : Steps) {
    if (S.What != Verb::Skip || S.Where != Stage || S.Text != Pass)
      continue;
    Run = Run ? Run : ++Runs[Pass];
    if (S.Number == 0 || S.Number == Run)
      return false;
  }
  return true;
}

} // namespace milestone

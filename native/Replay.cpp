#include "native/Replay.h"

#include "native/Annotations.h"
#include "native/ClassifyBytes.h"
#include "native/Counting.h"
#include "native/GuessBranches.h"
#include "native/LoopSteering.h"
#include "native/MergeTwins.h"
#include "native/NestSteering.h"
#include "native/ParallelClaims.h"
#include "native/RuntimeChecks.h"
#include "native/SearchBytes.h"
#include "native/Settings.h"
#include "native/SplitLoops.h"
#include "native/VersionLoops.h"

#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace milestone {

static thread_local Replay *Active = nullptr;

Replay::Replay(const Plan &P, PassBuilder &Builder, ModuleAnalysisManager &Analyses)
    : P(P), Builder(Builder), Analyses(Analyses),
      SteersInliner(P.ListsCallSites ||
                    P.has([](const Step &S) { return S.What == Verb::InlineThreshold; })),
      Armed(P.StockUntil.empty()) {
  Active = this;
}

Replay::~Replay() { abandon(); }

bool Replay::isActive() { return Active; }

void Replay::abandon() {
  Active = nullptr;
  settings::restore();
  keepRuntimeChecks(nullptr);
}

static bool holds(const Recipe &Steps, Verb What, StringRef Text) {
  return any_of(Steps, [&](const Step &S) { return S.What == What && S.Text == Text; });
}

/// Sets an attribute ("name" or "name=value") or removes it.
static void editAttribute(Function &F, const Step &S, const Plan &) {
  if (F.isDeclaration() || F.hasOptNone() || F.hasFnAttribute(Attribute::Naked) ||
      (S.Number == 1 && !F.hasOptSize()))
    return;
  auto [Name, Value] = StringRef(S.Text).split('=');
  // Some attributes that LLVM knows, such as no-jump-tables, are strings and have no kind.
  Attribute::AttrKind Kind = Attribute::getAttrKindFromName(Name);
  if (S.What == Verb::RemoveAttribute)
    Kind == Attribute::None ? F.removeFnAttr(Name) : F.removeFnAttr(Kind);
  else
    Kind == Attribute::None ? F.addFnAttr(Name, Value) : F.addFnAttr(Kind);
}

static void editAttribute(Module &M, const Step &S, const Plan &P) {
  for (Function &F : M)
    if (!holds(P.recipeOf(F.getName()), Verb::Keep, KeepMarksStep))
      editAttribute(F, S, P);
}

FunctionAnalysisManager &Replay::analysesOf(Function &F) {
  return Analyses.getResult<FunctionAnalysisManagerModuleProxy>(*F.getParent()).getManager();
}

template <typename Unit>
PassManager<Unit> &Replay::parsed(StringRef Pipeline, StringMap<PassManager<Unit>> &Pipelines) {
  auto [Entry, IsNew] = Pipelines.try_emplace(Pipeline);
  if (!IsNew)
    return Entry->second;
  // A pass may read an option as it is built, and this one will serve other functions too.
  settings::restore();
  if (Error Invalid = Builder.parsePassPipeline(Entry->second, Pipeline))
    report_fatal_error(std::move(Invalid), false);
  applySettings();
  return Entry->second;
}

PreservedAnalyses Replay::perform(const Step &S, Module &M) {
  if (S.Text == DropAnnotationsStep) {
    dropAnnotations(
        M, [&](StringRef Name) { return holds(P.recipeOf(Name), Verb::Keep, KeepAnnotationStep); });
    return PreservedAnalyses::none();
  }
  // A module pass need not be fit to run twice: deadargelim remembers functions that may be gone.
  StringMap<ModulePassManager> Fresh;
  return parsed(S.Text, Fresh).run(M, Analyses);
}

PreservedAnalyses Replay::perform(const Step &S, Function &F) {
  FunctionAnalysisManager &Functions = analysesOf(F);
  if (S.What == Verb::Hint) {
    std::pair<StringRef, StringRef> Parts = StringRef(S.Text).split(' ');
    auto Transform = [&] { parsed(Parts.second, FunctionPipelines).run(F, Functions); };
    hintLoops(F, Functions, S.Site, Parts.first.str(), S.Number,
              Parts.second.empty() ? nullptr : function_ref<void()>(Transform));
    return PreservedAnalyses::none();
  }
  if (S.Text == NestStep) {
    steerNests(F, Functions, P.recipeOf(F.getName()));
    return PreservedAnalyses::none();
  }
  SaveAndRestore Limited(OnlyLoop);
  if (S.Site != 0) {
    SmallVector<Loop *> Loops = loopsInOrder(F, Functions.getResult<LoopAnalysis>(F));
    if (static_cast<size_t>(S.Site) > Loops.size())
      return PreservedAnalyses::all();
    OnlyLoop = Loops[S.Site - 1]->getHeader();
  }
  return parsed(S.Text, FunctionPipelines).run(F, Functions);
}

template <typename Unit>
PreservedAnalyses Replay::carryOut(const Recipe &Steps, Point Where, Unit &IR,
                                   AnalysisManager<Unit> &UnitAnalyses) {
  PreservedAnalyses Preserved = PreservedAnalyses::all();
  SaveAndRestore Inside(InSlot, true);
  for (const Step &S : Steps) {
    if (!Armed || S.Where != Where)
      continue;
    if (S.What == Verb::Run || S.What == Verb::Hint) {
      Preserved.intersect(perform(S, IR));
    } else if (S.What == Verb::SetAttribute || S.What == Verb::RemoveAttribute) {
      editAttribute(IR, S, P);
      // The cost model is cached per function, and depends on its attributes.
      UnitAnalyses.invalidate(IR, PreservedAnalyses::none());
      Preserved = PreservedAnalyses::none();
    }
  }
  return Preserved;
}

PreservedAnalyses Replay::count(Point Where, Module &M) {
  PreservedAnalyses Preserved = PreservedAnalyses::all();
  SaveAndRestore Inside(InSlot, true);
  for (const Step &S : P.moduleRecipe()) {
    if (!Armed || S.What != Verb::Count || S.Where != Where)
      continue;
    // What is counted must not depend on the rest of the plan.
    settings::restore();
    if (S.Text == "branches")
      countBranches(M, Analyses, S.Number);
    else if (S.Text == "work")
      countWork(M, Analyses, S.Number);
    else if (S.Text == "use")
      useProfile(M, Analyses, P);
    else
      forgetSpentCounts(M);
    applySettings();
    Preserved = PreservedAnalyses::none();
    // A point is counted once, even if the recipe asks twice.
    break;
  }
  return Preserved;
}

struct Replay::CountingSlot : PassInfoMixin<CountingSlot> {
  Point Where;
  explicit CountingSlot(Point Where) : Where(Where) {}
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    return Active ? Active->count(Where, M) : PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

struct Replay::FunctionSlot : PassInfoMixin<FunctionSlot> {
  Point Where;
  explicit FunctionSlot(Point Where) : Where(Where) {}
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    if (!Active || F.hasOptNone())
      return PreservedAnalyses::all();
    Active->visit(&F);
    return Active->carryOut(Active->P.recipeOf(F.getName()), Where, F, Analyses);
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
    Active->visit(nullptr);
    return Active->carryOut(Active->P.moduleRecipe(), Where, M, Analyses);
  }
  static bool isRequired() { return true; }
};

/// Ends the last function's settings. Under LTO the code generator comes next, and reads some.
struct Replay::SlotEnd : PassInfoMixin<SlotEnd> {
  static PreservedAnalyses run(Module &, ModuleAnalysisManager &) {
    if (Active)
      Active->visit(nullptr);
    return PreservedAnalyses::all();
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
      // Branches are counted before all else in the plan, and work after all else.
      if (Where != Point::Last)
        Passes.addPass(CountingSlot(Where));
      Passes.addPass(ModuleSlot(Where));
      Passes.addPass(createModuleToFunctionPassAdaptor(FunctionSlot(Where)));
      Passes.addPass(SlotEnd());
      if (Where == Point::Last)
        Passes.addPass(CountingSlot(Where));
    };
  };
  auto ForFunction = [](Point Where) {
    return [Where](FunctionPassManager &Passes, OptimizationLevel) {
      Passes.addPass(FunctionSlot(Where));
    };
  };
  nameAs<LoopPassManager, RotateLoopPass>(Builder, "milestone-rotate-loop");
  nameAs<FunctionPassManager, VersionLoopsPass>(Builder, "milestone-version-loops");
  nameAs<FunctionPassManager, ReviewParallelLoopsPass>(Builder, "milestone-review-parallel-loops");
  nameAs<FunctionPassManager, SplitLoopsPass>(Builder, "milestone-split-loops");
  nameAs<FunctionPassManager, ClassifyBytesPass>(Builder, "milestone-classify-bytes");
  nameAs<FunctionPassManager, SearchBytesPass>(Builder, "milestone-search-bytes");
  nameAs<FunctionPassManager, GuessBranchesPass>(Builder, "milestone-guess-branches");
  nameAs<ModulePassManager, MergeTwinsPass>(Builder, "milestone-merge-twins");
  Builder.registerPipelineStartEPCallback(ForModule(Point::Start));
  Builder.registerOptimizerEarlyEPCallback(ForModule(Point::Optimiser));
  Builder.registerVectorizerStartEPCallback(ForFunction(Point::Vectoriser));
  Builder.registerOptimizerLastEPCallback(ForModule(Point::Last));
  // The link-time pipeline has extension points only at its ends.
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(ForModule(Point::Start));
  for (Point Where : {Point::Optimiser, Point::Vectoriser, Point::Last})
    Builder.registerFullLinkTimeOptimizationLastEPCallback(ForModule(Where));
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

void Replay::visit(const Function *F) {
  if (std::exchange(Visited, F) == F)
    return;
  Runs.clear();
  applySettings();
}

void Replay::applySettings() const {
  settings::apply(Armed && Visited ? P.recipeOf(Visited->getName()) : P.moduleRecipe(), Stage);
}

bool Replay::shouldRun(StringRef Pass, const Any &Unit) {
  const auto *L = any_cast<const Loop *>(&Unit);
  if (Pass == "LoopVectorizePass") {
    bool IsStock = P.moduleRecipe().empty() && !P.has([](const Step &) { return true; });
    keepRuntimeChecks(IsStock ? nullptr : functionOf(Unit));
  }
  if (InSlot)
    return !OnlyLoop || !L || (*L)->getHeader() == OnlyLoop;
  if (!Armed) {
    Armed = Pass == P.StockUntil;
    return true;
  }
  Function *F = functionOf(Unit);
  if (F && Pass == "InlinerPass") {
    Stage = Point::Inliner;
    visit(nullptr);
    if (holds(P.moduleRecipe(), Verb::Run, KeepApartStep))
      for (LazyCallGraph::Node &Caller : *any_cast<const LazyCallGraph::SCC *>(Unit))
        keepGoalsApart(Caller.getFunction());
    if (SteersInliner)
      steerInliner(P, *F->getParent(), Analyses, P.ListsCallSites ? &CallSites : nullptr);
  }
  visit(F);
  return !skips(Pass, F, L ? *L : nullptr);
}

bool Replay::skips(StringRef Pass, Function *F, const Loop *L) {
  // A module's recipe that keeps some passes skips all the others, but not what holds passes.
  const Recipe &Whole = P.moduleRecipe();
  auto Keeps = [](const Step &S) { return S.What == Verb::Keep; };
  if (any_of(Whole, Keeps) &&
      none_of(Whole, [&](const Step &S) { return Keeps(S) && Pass.contains(S.Text); }))
    return true;
  int Run = 0;
  for (const Step &S : F ? P.recipeOf(F->getName()) : Whole) {
    if (S.What != Verb::Skip || S.Where != Stage || S.Text != Pass)
      continue;
    if (S.Site != 0) {
      const LoopInfo *Loops = L ? analysesOf(*F).getCachedResult<LoopAnalysis>(*F) : nullptr;
      SmallVector<Loop *> Ordered = Loops ? loopsInOrder(*F, *Loops) : SmallVector<Loop *>();
      if (static_cast<size_t>(S.Site) <= Ordered.size() && Ordered[S.Site - 1] == L)
        return true;
      continue;
    }
    Run = Run ? Run : ++Runs[Pass];
    if (S.Number == 0 || S.Number == Run)
      return true;
  }
  return false;
}

} // namespace milestone

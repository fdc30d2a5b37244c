// The entry of libmilestone-polly.so. Polly finds the nests, models them and generates their new
// code behind its run-time checks. The order of their loops comes from our own Scheduler.
#include "native/polly/Budget.h"
#include "native/polly/Fences.h"
#include "native/polly/Overlaps.h"
#include "native/polly/Scheduler.h"

#include "polly/CodeGen/CodeGeneration.h"
#include "polly/CodeGen/IslAst.h"
#include "polly/CodePreparation.h"
#include "polly/DeLICM.h"
#include "polly/DependenceInfo.h"
#include "polly/ForwardOpTree.h"
#include "polly/ScheduleOptimizer.h"
#include "polly/ScopBuilder.h"
#include "polly/Simplify.h"
#include "polly/Support/GICHelper.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace polly;

namespace milestone::nests {
namespace {

/// Bounds on one nest.
constexpr size_t MostStatements = 32;
constexpr size_t MostParameters = 12;

/// Each step may spend one such share of the budget. Bounding an array takes few operations, but
/// they grow slow when it takes many. Real code generation costs up to three times its trial.
constexpr unsigned ShareForOverlaps = 64;
constexpr unsigned ShareForSearch = 4;
constexpr unsigned ShareForTrial = 4;

/// Gives Polly's options, which belong to the process, their values for one function.
class Options {
public:
  explicit Options(const NestRequest &Request) {
    // Polly would reorder a reduction, and pack the operands of a matrix product on the stack.
    set("polly-detect-reductions", "false");
    set("polly-pattern-matching-based-opts", "false");
    set("polly-pragma-based-opts", "false");
    // A run decides what is profitable.
    set("polly-process-unprofitable", "true");
    set("polly-ast-detect-parallel", "true");
    set("polly-on-isl-error-abort", "false");
    // Otherwise one path on which a row would overflow, such as a zero-trip one, dismisses the
    // nest.
    set("polly-precise-inbounds", "true");
    // Its model of each of these is the least tested.
    set("polly-allow-error-blocks", "false");
    set("polly-allow-differing-element-types", "false");
    if (Request.From == NestRequest::Loops::StockStripmined)
      set("polly-vectorizer", "stripmine");
    set("polly-tiling", Request.Tile > 0 ? "true" : "false");
    if (Request.Tile > 0)
      set("polly-default-tile-size", std::to_string(Request.Tile));
    if (Request.Jam > 1)
      set("polly-prevect-width", std::to_string(Request.Jam));
  }
  ~Options() {
    for (cl::Option *Option : Changed)
      Option->reset();
  }
  Options(const Options &) = delete;
  Options &operator=(const Options &) = delete;

private:
  void set(StringRef Name, StringRef Value) {
    cl::Option *Option = cl::getRegisteredOptions().lookup(Name);
    if (!Option || Option->addOccurrence(0, Name, Value))
      report_fatal_error("this Polly does not take -" + Name + "=" + Value, false);
    Changed.push_back(Option);
  }

  std::vector<cl::Option *> Changed;
};

/// Asks isl for loops that can be permuted, which it may skew, shift and fuse.
isl::schedule reschedule(Scop &Part, const Dependences &Known, bool Fuses) {
  if (!Known.hasValidDependences())
    return {};
  isl::union_set Domain = Part.getDomains();
  isl::union_map Pairs =
      Known.getDependences(Dependences::TYPE_RAW | Dependences::TYPE_WAR | Dependences::TYPE_WAW)
          .coalesce();
  isl_ctx *Context = Part.getIslCtx().get();
  isl_options_set_schedule_serialize_sccs(Context, !Fuses);
  isl_options_set_schedule_maximize_band_depth(Context, 1);
  isl_options_set_schedule_outer_coincidence(Context, 0);
  isl_options_set_schedule_max_constant_term(Context, 20);
  isl_options_set_schedule_max_coefficient(Context, 4);
  return isl::schedule_constraints::on_domain(Domain)
      .set_validity(Pairs)
      .set_proximity(Pairs)
      .set_coincidence(Pairs)
      .compute_schedule();
}

class Transformation {
public:
  Transformation(Scop &Part, ScopStandardAnalysisResults &Results, Budget &Work)
      : Part(Part), Results(Results), Work(Work), Updater(Worklist, Analyses) {
    Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
    Analyses.registerPass([] { return DependenceAnalysis(); });
    Analyses.registerPass([] { return IslAstAnalysis(); });
  }

  void run(const NestRequest &Request, AAResults &Aliases) {
    pay();
    if (Part.getMaxLoopDepth() < 2 || Part.getNumParams() > MostParameters ||
        !hasPlainArithmetic(Part) || !countsWholeElements(Part))
      return;
    bool Overclaims = mayOverlapAcrossRuns(Part, Aliases);
    if (!affords(ShareForOverlaps, [&] { return completeAliasChecks(Part, Aliases); }))
      return;
    // These turn the scalars that earlier passes made back into the elements that they stand for.
    apply(SimplifyPass(0));
    apply(ForwardOpTreePass());
    apply(DeLICMPass());
    apply(SimplifyPass(1));
    if (Work.isSpent() || Part.getSize() > MostStatements ||
        !(Request.From >= NestRequest::Loops::Stock ? scheduleAsStock() : schedule(Request)))
      return;
    boundParameters(Part);
    generate(Overclaims);
    pay();
  }

private:
  void pay() { Work.pay(Part.getIslCtx().get()); }
  bool affords(unsigned Share, function_ref<bool()> Step) {
    return Work.affords(Part.getIslCtx().get(), Share, Step);
  }

  /// Polly's own code generator cannot be stopped half way, so this tries the costly part first.
  bool isCheapToGenerate(const isl::schedule &Order) {
    return affords(ShareForTrial, [&] {
      return !isl::ast_build::from_context(Part.getContext()).node_from(Order).is_null();
    });
  }

  void generate(bool Overclaims) {
    Function &F = Part.getFunction();
    SmallPtrSet<const BasicBlock *, 32> Old;
    for (const BasicBlock &Block : F)
      Old.insert(&Block);
    SmallVector<Instruction *> Stranded = strandedLifetimeMarkers(Part);
    if (CodeGenerationPass().run(Part, Analyses, Results, Updater).areAllPreserved())
      return;
    for (Instruction *Marker : Stranded)
      Marker->eraseFromParent();
    for (Instruction &I : instructions(F))
      if (Overclaims && !Old.contains(I.getParent())) {
        I.setMetadata(LLVMContext::MD_alias_scope, nullptr);
        I.setMetadata(LLVMContext::MD_noalias, nullptr);
      }
  }

  template <typename Pass> void apply(Pass P) {
    if (Work.isSpent())
      return;
    P.run(Part, Analyses, Results, Updater);
    Analyses.clear();
    pay();
  }

  DependenceAnalysis::Result &dependences() {
    return Analyses.getResult<DependenceAnalysis>(Part, Results);
  }

  bool scheduleAsStock() {
    IslScheduleOptimizerPass().run(Part, Analyses, Results, Updater);
    pay();
    return Part.isOptimized() && isCheapToGenerate(Part.getScheduleTree());
  }

  bool schedule(const NestRequest &Request) {
    const Dependences &Known = dependences().getDependences(Dependences::AL_Statement);
    pay();
    std::unique_ptr<Nest> N;
    std::vector<PrivateScalar> Private;
    isl::schedule Order;
    auto Search = [&] {
      isl::schedule Loops =
          Request.From == NestRequest::Loops::Source
              ? Part.getScheduleTree()
              : reschedule(Part, Known, Request.Fuses != NestRequest::Fusion::None);
      if (Loops.is_null())
        return false;
      N = std::make_unique<Nest>(Part, Loops);
      Scheduler Ours(*N, Request);
      Order = Ours.run();
      Private = Ours.privateScalars();
      return !Order.is_null();
    };
    if (!affords(ShareForSearch, Search) || !isCheapToGenerate(Order))
      return false;
    // The dependences tell the code generator which loops to mark as parallel.
    for (const PrivateScalar &Scalar : Private)
      N->expand(Scalar);
    if (!Private.empty())
      dependences().recomputeDependences(Dependences::AL_Statement);
    Part.setScheduleTree(Order);
    Part.markAsOptimized();
    return true;
  }

  Scop &Part;
  ScopStandardAnalysisResults &Results;
  Budget &Work;
  ScopAnalysisManager Analyses;
  SmallPriorityWorklist<Region *, 4> Worklist;
  SPMUpdater Updater;
};

} // namespace
} // namespace milestone::nests

extern "C" __attribute__((visibility("default"))) void
milestoneTransformNests(Function &F, FunctionAnalysisManager &Analyses,
                        const milestone::NestRequest &Request) {
  milestone::nests::Options InForce(Request);
  Analyses.invalidate(F, CodePreparationPass().run(F, Analyses));
  auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  auto &Regions = Analyses.getResult<RegionInfoAnalysis>(F);
  auto &Aliases = Analyses.getResult<AAManager>(F);
  OptimizationRemarkEmitter Remarks(&F, nullptr);
  ScopDetection Detection(Dominators, Evolution, Loops, Regions, Aliases, Remarks);
  auto &Assumptions = Analyses.getResult<AssumptionAnalysis>(F);
  // Made before detection, this models nothing. Polly would model every part after each change.
  ScopInfo Unused(F.getDataLayout(), Detection, Evolution, Loops, Aliases, Dominators, Assumptions,
                  Remarks);
  ScopStandardAnalysisResults Results{Dominators, Unused,  Evolution,
                                      Loops,      Regions, Analyses.getResult<TargetIRAnalysis>(F)};
  Detection.detect(F);
  SmallVector<const Region *> Found(Detection.begin(), Detection.end());
  milestone::nests::Budget Work;
  for (const Region *Where : reverse(Found)) {
    if (Work.isSpent() || !milestone::nests::isQuickToModel(*Where, Loops, Evolution) ||
        !Detection.isMaxRegionInScop(*Where))
      continue;
    // The builder must go before the model, whose isl context would complain of what it holds.
    std::unique_ptr<Scop> Part =
        ScopBuilder(const_cast<Region *>(Where), Assumptions, Aliases, F.getDataLayout(),
                    Dominators, Loops, Detection, Evolution, Remarks)
            .getScop();
    if (Part)
      milestone::nests::Transformation(*Part, Results, Work).run(Request, Aliases);
  }
}
